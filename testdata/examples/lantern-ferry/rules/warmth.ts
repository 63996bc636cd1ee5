import { numberOf } from "./read";

export function get_soaked(self: ElementRef, inputs: { chill: number }): void {
  if (inputs.chill < 1) refuse("STILL_DRY");
  element.set(self, "warmth", Math.max(0, numberOf(self, "warmth") - inputs.chill));
}

export function sip(
  self: ElementRef,
  inputs: { glow: number },
  chosen: { flask: ElementRef },
): void {
  const warmth = numberOf(self, "warmth") + inputs.glow;
  element.set(chosen.flask, "sips", numberOf(chosen.flask, "sips") - 1);
  element.set(self, "warmth", Math.min(warmth, numberOf(self, "max_warmth")));
}
