export const smith = (inputs: { name: string }) => ({ name: inputs.name, heat: 3, tired: false });
export const force = (_: number, self: ElementRef) => 1 + (element.var(self, "mod_force") as number);
export function strike(): void {}
