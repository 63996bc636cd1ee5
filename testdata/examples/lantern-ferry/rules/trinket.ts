export function trinket(inputs: { name: string; worn: string; boon: string; by: number }) {
  return { name: inputs.name, worn: inputs.worn, boon: inputs.boon, by: inputs.by };
}
