/** The same in every locale. */
export const figure = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ",");

export const ratio = (before: number, after: number): string => (after > 0 ? `${(before / after).toFixed(1)}x` : "");

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
