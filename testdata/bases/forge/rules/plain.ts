export default () => ({ size: 1 });
export function act(): void {}
