/** Where handles live. Every method throws a `Refusal` while the store is out of reach. */
export interface HandleStore {
  /** False when the key is taken. Throws a `Refusal` for a text too large to keep. */
  add(key: string, text: string, seconds: number): Promise<boolean>;
  get(key: string): Promise<string | undefined>;
  /** Reads and removes in one step, so that only one taker ever gets the text. */
  take(key: string): Promise<string | undefined>;
  close(): Promise<void>;
}
