/** A failure whose message is written for its reader: the model during a call, the operator at start. */
export class Refusal extends Error {
  /** The API's HTTP status, when the API was the one to refuse. */
  status?: number;
  /** Set when a write left this server and no answer tells whether it took effect. */
  uncertain?: boolean;

  constructor(message: string, details: Pick<Refusal, "status" | "uncertain"> = {}) {
    super(message);
    Object.assign(this, details);
  }
}
