import { fareOf, type Post } from "./posts";

const SEATS = 6;

export function take_fares(
  self: ElementRef<"ferryhand">,
  { passengers, tips }: ActionInputs<"ferryhand", "take_fares">,
): void {
  if (passengers < 1 || passengers > SEATS) {
    refuse("NO_SUCH_CROSSING", `The ferry takes from 1 to ${SEATS} passengers.`);
  }
  const fares = passengers * fareOf(element.var(self, "post") as Post);
  element.set(self, "pennies", element.var(self, "pennies") + fares + tips);
}
