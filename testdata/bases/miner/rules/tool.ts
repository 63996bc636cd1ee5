export const tool = (i: { name: string; heavy: boolean }) => ({ name: i.name, heavy: i.heavy, wear: 0 });
