export const trinket = (inputs: InputsOf<"trinket">) => ({ ...inputs });
