export const read = (ref: ElementRef, name: string) => element.var(ref, name) as number;

export function raise(ref: ElementRef, name: string, by: number): void {
  element.set(ref, name, read(ref, name) + by);
}
