/** A place in a record. All that is invented there follows from these members, so every reply agrees on it. */
export interface Spot {
  /** Stands for the collection and the path within the record. */
  seed: number;
  /** Which of its kind the record is, counted from the oldest. */
  index: number;
  /** Hours since the record was created. Zero for one that a caller made. */
  age: number;
  /** The nearest property name. */
  name: string;
  /** The name of what holds that property, or of the collection. */
  owner: string;
  /** The seed of what holds the property, so that a title and its slug can match. */
  ownerSeed: number;
}

export function mix(seed: number, value: number): number {
  let bits = Math.imul(seed ^ Math.imul(value + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 1;
}

export function hash(text: string, seed = 0): number {
  let bits = seed ^ 0x811c9dc5;
  for (let at = 0; at < text.length; at++) bits = Math.imul(bits ^ text.charCodeAt(at), 0x01000193);
  return mix(bits, text.length);
}

export const inside = (spot: Spot, name: string): Spot => ({
  seed: hash(name, spot.seed),
  index: spot.index,
  age: spot.age,
  name,
  owner: spot.name,
  ownerSeed: spot.seed,
});

/** A whole number below `bound`. Each `turn` gives another. */
export const draw = (spot: Spot, bound: number, turn = 0): number => mix(mix(spot.seed, spot.index), turn) % bound;

export const pick = <T>(spot: Spot, choices: readonly T[], turn = 0): T =>
  choices[draw(spot, choices.length, turn)] as T;

export function characters(spot: Spot, alphabet: string, length: number): string {
  let text = "";
  for (let turn = 0; turn < length; turn++) text += alphabet[draw(spot, alphabet.length, turn)];
  return text;
}
