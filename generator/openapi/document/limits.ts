import { type Problem, problem } from "../../base/problem.ts";

/** Each is well above what the largest public documents need. */
export const LIMITS = {
  /** Of all of a document's files together. */
  megabytes: 128,
  files: 10_000,
  depth: 200,
  /** Values that YAML aliases and merge keys add to a file. */
  aliased: 2_000_000,
  /** Schemas and enum values visited while `allOf`, `oneOf` and `anyOf` are multiplied out. */
  steps: 3_000_000,
  /** Values that overlays add to a document. */
  overlaid: 2_000_000,
  /** At one time, since thousands would swamp a server. */
  requests: 8,
  redirects: 5,
  seconds: 60,
};

export const MAX_BYTES = LIMITS.megabytes * 2 ** 20;

export const pastLimit = (what: string, place: string): Problem =>
  problem("limit", `${what}, which is the limit.`, place);

export const tooLarge = (place: string): Problem =>
  pastLimit(`The document is larger than ${LIMITS.megabytes} MB`, place);
