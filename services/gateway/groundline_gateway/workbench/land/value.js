export const valueTab = () => null;
