export function flask(inputs: { name: string; strength: number; sips: number }) {
  return { name: inputs.name, strength: inputs.strength, sips: inputs.sips };
}
