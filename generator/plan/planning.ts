import type { Risk } from "../../templates/runtime/plan/action.ts";
import type { Operation } from "../../templates/runtime/plan/operation.ts";
import type { SchemaLookup } from "../../templates/runtime/plan/schema.ts";
import type { KeyPath } from "../annotations/issues.ts";
import type { ApiOperation } from "../openapi/api.ts";

/** What the planning of one action draws on. */
export interface Planning {
  lookup: SchemaLookup;
  /** The operation that the annotation file names at `path`. Undefined, after an error, when there is none. */
  find(text: string, path: KeyPath): ApiOperation | undefined;
  /** An operation as the runtime needs it. */
  forRuntime(operation: ApiOperation): Operation;
  riskOf(operation: ApiOperation): Risk;
  popularityOf(operation: ApiOperation): number;
  /** Errors are gathered, so that one run shows them all. */
  error(path: KeyPath, message: string): void;
  warn(code: string, path: KeyPath, message: string): void;
}
