import type { Document } from "./documents.ts";

/** One measure of the benchmark. It gives its tables. */
export type Part = (documents: Document[], rounds?: number) => Promise<string>;

export const median = (values: number[]): number => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
};

/**
 * Each contender's samples. They take turns, and a different one begins each round, so that a busy moment hits all
 * alike. One whose sample is undefined has failed, and is not tried again.
 */
export async function interleave<T>(names: string[], rounds: number, sample: (name: string) => T | Promise<T>) {
  const samples: Record<string, T[]> = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const at of names.keys()) {
      const name = names[(at + round) % names.length];
      if (!samples[name].includes(undefined)) samples[name].push(await sample(name));
    }
  return samples;
}

export async function medians(names: string[], rounds: number, sample: (name: string) => unknown) {
  const samples = Object.entries(await interleave(names, rounds, sample));
  return Object.fromEntries(samples.map(([name, all]) => [name, all.includes(undefined) ? undefined : median(all)]));
}
