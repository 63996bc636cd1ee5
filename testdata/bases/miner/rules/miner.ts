export function miner(inputs: { name: string; arm: number; lungs: number }) {
  return { name: inputs.name, arm: inputs.arm, air: inputs.lungs, ore: 0 };
}
