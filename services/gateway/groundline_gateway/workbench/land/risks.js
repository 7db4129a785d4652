export const risks = () => null;
