import type { Json, JsonObject } from "../json.ts";
import type { Schema } from "./schema.ts";
import type { KeyScheme } from "./scheme.ts";

export type ParameterPlace = "path" | "query" | "header" | "cookie";
export type Place = ParameterPlace | "body";

/** How a value is written. Absent members mean the usual ones for the place: form and exploded, or simple. */
export interface Encoding {
  /** `cookie` is `form` without escapes. `querystring` is the whole query, with no name before it. */
  style?:
    | "simple"
    | "label"
    | "matrix"
    | "form"
    | "spaceDelimited"
    | "pipeDelimited"
    | "tabDelimited"
    | "deepObject"
    | "cookie"
    | "querystring";
  explode?: boolean;
  /** Reserved characters stay as they are. In a path, the value may span several segments. */
  allowReserved?: boolean;
  /** The value is written as this media type, and not in a style. */
  mediaType?: string;
}

export interface Parameter extends Encoding {
  name: string;
  in: ParameterPlace;
  required?: boolean;
  /** Carries the parameter's description. */
  schema: Schema;
  /** The field of a record whose value it takes, where the names differ: an issue's `number` for `index`. */
  takes?: string;
}

export interface Body {
  /** `xml`, `yaml` and `lines` (one JSON value a line) are written from data. `text` and `binary` are sent as given. */
  kind: "json" | "xml" | "yaml" | "lines" | "form" | "multipart" | "text" | "binary";
  /** Concrete: never a wildcard. */
  mediaType: string;
  required?: boolean;
  schema: Schema;
  /** By property, for forms and multipart. */
  encoding?: Record<string, Encoding>;
  /** It names only what changes, so the fields that its schema requires of a whole record may be left out. */
  partial?: boolean;
  /** The name of an XML body's outermost element. */
  root?: string;
  /** The operation's other media types, the least lossy first. One without a schema has this body's. */
  others?: (Omit<Body, "schema"> & { schema?: Schema })[];
}

/** The success that the document promises. Documents are often wrong, so nothing is checked against it. */
export interface ExpectedReply {
  status: number;
  /** JSON where the API offers it. */
  mediaType?: string;
  schema?: Schema;
  /** The `Accept` header, where `mediaType` alone would not cover what the document offers. */
  accept?: string;
  /** The headers of a success that the document declares, in lower case. */
  headers?: string[];
  /** The statuses of redirects that the document gives as an outcome. */
  redirects?: number[];
}

/** What the document shows about the fields of a result's records, beyond what their names say. Names are dotted. */
export interface MainFields {
  /** What other operations take to find a record. */
  ids?: string[];
  name?: string;
  state?: string;
  /** Others that a create requires or a list filters on. */
  asked?: string[];
}

export interface Operation {
  /** Upper case. */
  method: string;
  /** As the document has it, but with every parameter spelt `{name}`. It may include a `?query` or a `#fragment`. */
  path: string;
  /** Only when the operation has a server of its own. */
  baseUrl?: string;
  /** The variable that holds the base URL, for an operation that `NAME_BASE_URL` does not govern. */
  baseUrlSetting?: string;
  /** Path parameters in path order, then the others by place and name. */
  parameters: Parameter[];
  body?: Body;
  /** Alternatives, each naming schemes that are sent together. An empty alternative, or none, allows no credential. */
  security: string[][];
  /** By OAuth2 scheme: sets of scopes, any one of which is enough. */
  scopes?: Record<string, string[][]>;
  /** By a key's name in snake case: where this operation takes it, if that is not where its scheme says. */
  keyPlaces?: Record<string, KeyScheme["in"]>;
  reply: ExpectedReply;
}

/** What one request carries, by place, before it is encoded. */
export type Values = Partial<Record<ParameterPlace, JsonObject>> & { body?: Json };

/** A spot in `Values`: `["query", "page"]`, `["body", "pagination", "pageSize"]`, or `["body"]` for the whole body. */
export type Target = [Place, ...string[]];

export const operationKey = ({ method, path }: Pick<Operation, "method" | "path">): string => `${method} ${path}`;
