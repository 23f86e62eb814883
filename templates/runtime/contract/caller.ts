/** Who is calling, as far as the transport knows. */
export interface Caller {
  /** Handles, tokens and files are kept apart by this. It never holds a secret. */
  id: string;
  /** The caller's own API credential, which then replaces all of the server's. */
  credential?: string;
  /** Set for HTTP clients that nothing tells apart. It is new for each request, and cookies last no longer. */
  requestId?: string;
  /** The user whom an identity provider vouches for. */
  subject?: string;
  /** Such a caller is served as if the server were read-only. */
  readOnly?: boolean;
  /** The caller's token for this server, and where it is exchanged for the API's. It never goes to the API itself. */
  exchange?: { token: string; url: string };
  /** A remote caller cannot open a path on this machine. */
  remote: boolean;
  signal: AbortSignal;
  /** Whether the client can put a question to the person. */
  canAsk: boolean;
  /** The person's answer to the `question` of an earlier result for this same call. */
  answer?: { handle: string; accepted: boolean };
}
