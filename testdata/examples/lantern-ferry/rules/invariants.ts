// An edit can lower the maximum under a warmth that an action wrote, so only the floor is promised.
export function warmth_never_negative(self: ElementRef<"ferryhand">): boolean {
  return element.var(self, "warmth") >= 0;
}

export function oil_never_owed(self: ElementRef<"ferryhand">): boolean {
  return element.var(element.child(self, "lantern"), "oil") >= 0;
}
