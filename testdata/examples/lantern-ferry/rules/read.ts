export const numberOf = (ref: ElementRef, field: string): number =>
  element.var(ref, field) as number;
