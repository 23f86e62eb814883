import type { Json } from "../../templates/model/json.ts";
import type { ExpectedReply, Operation } from "../../templates/model/plan/operation.ts";
import type { Schema } from "../../templates/model/plan/schema.ts";
import type { Scheme } from "../../templates/model/plan/scheme.ts";
import { byText } from "../../templates/model/words.ts";

/** A field of a reply that another operation takes. */
export interface OperationLink {
  /** The other operation's id, or its `METHOD /path`. */
  operation: string;
  parameter: string;
  /** Dotted. */
  field: string;
}

export interface ApiOperation extends Operation {
  id?: string;
  summary?: string;
  description?: string;
  /** Its own first, and then those that they are nested in. */
  tags: string[];
  reply: ExpectedReply & { example?: Json };
  /** Tags that only mark it, such as `beta`. They select operations, but do not group them. */
  labels?: string[];
  deprecated?: boolean;
  links?: OperationLink[];
}

export const byRoute = (a: Operation, b: Operation): number => byText(a.path, b.path) || byText(a.method, b.method);

/** A document of any OpenAPI version, as everything after the reader sees it. Its order never follows the document's keys. */
export interface Api {
  title: string;
  version: string;
  /** Absolute, with no trailing slash, credentials or query. */
  baseUrl?: string;
  /** The path of a server URL that is relative to an unknown origin. */
  basePath?: string;
  schemes: Record<string, Scheme & { description?: string }>;
  /** Descriptions by tag. */
  tags: Record<string, string>;
  /** By path, then by method. */
  operations: ApiOperation[];
  /** Those that some operation reaches, in name order. */
  schemas: Record<string, Schema>;
}
