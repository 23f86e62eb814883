import { Refusal } from "../../model/refusal.ts";

/** Where handles live. Every method throws a `Refusal` while the store is out of reach. */
export interface HandleStore {
  /** False when the key is taken. Throws a `Refusal` for a text too large to keep. */
  add(key: string, text: string, seconds: number): Promise<boolean>;
  get(key: string): Promise<string | undefined>;
  /** Reads and removes in one step, so that only one taker ever gets the text. */
  take(key: string): Promise<string | undefined>;
  close(): Promise<void>;
}

/** In bytes. */
export const LARGEST_TEXT = 32 * 2 ** 20;

/** A text's size in bytes, or a refusal to keep it. */
export function checkSize(text: string, limit = LARGEST_TEXT): number {
  const bytes = Buffer.byteLength(text);
  if (bytes > limit) throw new Refusal(`Too large to keep: ${bytes} bytes, and the limit is ${limit}.`);
  return bytes;
}
