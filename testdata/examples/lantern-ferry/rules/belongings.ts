export function pack_flask(self: ElementRef, _: object, chosen: { flask: ElementRef }): void {
  // An empty flask makes room for a full one.
  for (const flask of list.entries(self, "flasks")) {
    if (element.var(flask, "sips") === 0) list.remove(self, "flasks", flask);
  }
  list.add(self, "flasks", chosen.flask);
}

export function keep(self: ElementRef, _: object, chosen: { trinket: ElementRef }): void {
  list.add(self, "trinkets", chosen.trinket);
}

// Only what is worn in plain sight can be claimed, and the river remembers a kindness.
export function give_back(self: ElementRef, _: object, chosen: { trinket: ElementRef }): void {
  list.remove(self, "trinkets", chosen.trinket);
  element.set(self, "luck", (element.stored(self, "luck") as number) + 1);
}
