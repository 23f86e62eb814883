// Small functions that seeds, judges and reference solutions share.

/** Gives a function that picks from a list, the same way on every run. */
export function picker(seed: number) {
  let last = seed;
  return <T>(choices: T[]): T => {
    last = (last * 48_271) % 2_147_483_647;
    return choices[Math.floor((last / 2_147_483_647) * choices.length)];
  };
}

export const times = <T>(count: number, make: (at: number) => T): T[] =>
  Array.from({ length: count }, (_, at) => make(at));

export const total = (numbers: number[]): number => numbers.reduce((sum, each) => sum + each, 0);

/** The commonest value and its count. A tie would make a task ambiguous. */
export function commonest(values: string[]): [string, number] {
  const counts = [...new Set(values)].map((value) => [value, values.filter((each) => each === value).length]);
  const [first, second] = counts.sort((a, b) => b[1] - a[1]);
  if (first[1] === second?.[1]) throw new Error(`${first[0]} and ${second[0]} tie.`);
  return first;
}

export const toBase64 = (text: string): string => Buffer.from(text).toString("base64");
export const fromBase64 = (text: string): string => Buffer.from(text, "base64").toString();
