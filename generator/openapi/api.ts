import type { Operation } from "../../templates/model/plan/operation.ts";
import type { Schema } from "../../templates/model/plan/schema.ts";
import type { Scheme } from "../../templates/model/plan/scheme.ts";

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
  tags: string[];
  deprecated?: boolean;
  links?: OperationLink[];
}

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
