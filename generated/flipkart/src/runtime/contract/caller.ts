/** Who is calling, as far as the transport knows. */
export interface Caller {
  /** Handles, tokens and files are kept apart by this. It never holds a secret. */
  id: string;
  /** The caller's own API credential, which then replaces all of the server's. */
  credential?: string;
  /** A remote caller cannot open a path on this machine. */
  remote: boolean;
  signal: AbortSignal;
  /** Whether the client can put a question to the person. */
  canAsk: boolean;
  /** The person's answer to the `question` of an earlier result for this same call. */
  answer?: { handle: string; accepted: boolean };
}
