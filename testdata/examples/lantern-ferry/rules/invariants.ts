import { numberOf } from "./read";

// An edit can lower the maximum under a warmth that an action wrote, so only the floor is promised.
export function warmth_never_negative(self: ElementRef): boolean {
  return numberOf(self, "warmth") >= 0;
}

export function oil_never_owed(self: ElementRef): boolean {
  return numberOf(element.child(self, "lantern"), "oil") >= 0;
}
