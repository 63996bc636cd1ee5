// The luck that a hand has earned is stored; what trinkets lend is added whenever it is read.
export function luck(earned: number, self: ElementRef<"ferryhand">): number {
  return earned + element.var(self, "mod_luck");
}

export function sight(_: number, self: ElementRef<"ferryhand">): number {
  const lit = element.var(element.child(self, "lantern"), "lit");
  return lit ? 6 + element.var(self, "mod_sight") : 1;
}
