export const tool = (inputs: { metal: string }) => ({ metal: inputs.metal, weight: 2 });
