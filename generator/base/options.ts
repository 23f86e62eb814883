import type { Layout } from "../../templates/model/plan/plan.ts";

/** What shapes a plan. An option wins over the annotation file's key of the same name. */
export interface PlanOptions {
  budget?: number;
  maxTools?: number;
  layout?: Layout;
  /** Globs over an operation's `METHOD /path`, path, operationId or tags. */
  include?: string[];
  exclude?: string[];
  /** Auth that the document omits: `bearer`, `basic`, `header:NAME[:PREFIX]`, `query:NAME`, `cookie:NAME` or `oauth2:URL`. */
  auth?: string;
}

export interface Options extends PlanOptions {
  /** The file or URL of the document, or of each of one API's documents. Or an annotation file that names them. */
  spec: string | string[];
  /** OpenAPI Overlay files, applied in order before anything else reads the document. */
  overlays?: string[];
  /** `NAME: VALUE`, sent when fetching the document, to its origin only. They are never recorded or printed. */
  headers?: string[];
  name?: string;
  /** `false` ignores an annotation file that would be found. */
  annotations?: string | false;
  /** Folders and origins, beyond the document's own, that a `$ref` may read from. */
  allowRefs?: string[];
  /** Also warns where the document breaks the OpenAPI standard. That takes seconds for a large one. */
  validate?: boolean;
}
