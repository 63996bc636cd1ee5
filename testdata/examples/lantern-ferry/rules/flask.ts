export const flask = (inputs: InputsOf<"flask">) => ({ ...inputs });
