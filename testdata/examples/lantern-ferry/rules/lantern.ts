import { numberOf } from "./read";

export function lantern(inputs: { glass: string; oil: number }) {
  return { glass: inputs.glass, oil: inputs.oil, lit: false };
}

// Each lighting takes a measure of oil.
export function tend_lantern(self: ElementRef): void {
  const light = element.child(self, "lantern");
  const lit = element.var(light, "lit");
  if (!lit) {
    const oil = numberOf(light, "oil");
    if (oil < 1) refuse("NO_OIL", "The wick only smokes.");
    element.set(light, "oil", oil - 1);
  }
  element.set(light, "lit", !lit);
}
