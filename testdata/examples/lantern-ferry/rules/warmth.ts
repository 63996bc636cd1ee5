type Hand = ElementRef<"ferryhand">;

export function get_soaked(self: Hand, inputs: ActionInputs<"ferryhand", "get_soaked">): void {
  if (inputs.chill < 1) refuse("STILL_DRY");
  element.set(self, "warmth", Math.max(0, element.var(self, "warmth") - inputs.chill));
}

export function sip(
  self: Hand,
  { glow }: ActionInputs<"ferryhand", "sip">,
  { flask }: ActionChoices<"ferryhand", "sip">,
): void {
  const warmth = element.var(self, "warmth") + glow;
  element.set(flask, "sips", element.var(flask, "sips") - 1);
  element.set(self, "warmth", Math.min(warmth, element.var(self, "max_warmth")));
}
