import { fareOf, type Post } from "./posts";
import { numberOf } from "./read";

const SEATS = 6;

export function take_fares(self: ElementRef, inputs: { passengers: number; tips: number }): void {
  if (inputs.passengers < 1 || inputs.passengers > SEATS) {
    refuse("NO_SUCH_CROSSING", `The ferry takes from 1 to ${SEATS} passengers.`);
  }
  const fares = inputs.passengers * fareOf(element.var(self, "post") as Post);
  element.set(self, "pennies", numberOf(self, "pennies") + fares + inputs.tips);
}
