import { raise, read } from "./fields";

type Chosen = { tool: ElementRef };

export const take = (self: ElementRef, _: {}, chosen: Chosen) => list.add(self, "belt", chosen.tool);
export const drop = (self: ElementRef, _: {}, chosen: Chosen) => list.remove(self, "belt", chosen.tool);
export const rest = (self: ElementRef, inputs: { hours: number }) => raise(self, "air", inputs.hours);

export function dig(self: ElementRef, inputs: { ore: number }): void {
  raise(self, "ore", inputs.ore);
  raise(list.entries(self, "belt")[0] ?? element.child(self, "spade"), "wear", 1);
  if (read(self, "air") < 1) refuse("NO_AIR", "Rest first.");
  raise(self, "air", -1);
}
