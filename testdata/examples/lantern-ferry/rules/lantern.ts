export function lantern({ glass, oil }: InputsOf<"lantern">) {
  return { glass, oil, lit: false };
}

// Each lighting takes a measure of oil.
export function tend_lantern(self: ElementRef<"ferryhand">): void {
  const light = element.child(self, "lantern");
  const lit = element.var(light, "lit");
  if (!lit) {
    const oil = element.var(light, "oil");
    if (oil < 1) refuse("NO_OIL", "The wick only smokes.");
    element.set(light, "oil", oil - 1);
  }
  element.set(light, "lit", !lit);
}
