import { read } from "./fields";

export const power = (_: number, self: ElementRef) => read(self, "arm") + read(self, "bite");
