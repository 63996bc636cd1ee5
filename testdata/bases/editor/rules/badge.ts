export const badge = () => ({ shiny: true });
