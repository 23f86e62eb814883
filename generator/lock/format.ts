import * as z from "zod";
import type { Expression } from "../../templates/model/expression.ts";
import { RISKS } from "../../templates/model/plan/action.ts";
import { LAYOUTS } from "../../templates/model/plan/plan.ts";

export const LOCK_VERSION = 1;

/** As much of a schema as decides which values a call may give. It is a valid `Schema`. */
const shape = z.object({
  ref: z.string().optional(),
  type: z.enum(["string", "integer", "number", "boolean", "array", "object"]).optional(),
  enum: z.array(z.string()).optional(),
  required: z.array(z.string()).optional(),
  get items() {
    return shape.optional();
  },
  get values() {
    return shape.optional();
  },
  get properties() {
    return z.record(z.string(), shape).optional();
  },
  get variants() {
    return z.array(shape).optional();
  },
});

const action = z.object({
  tool: z.string(),
  /** `METHOD /path` of each step. */
  operations: z.array(z.string()).min(1),
  /** By operation, for those that do not go to the main server. */
  servers: z.record(z.string(), z.string()).optional(),
  risk: z.enum(RISKS),
  /** An object with one property an input. */
  inputs: shape.optional(),
  /** For each column, whether the response schema has its field. */
  columns: z.record(z.string(), z.boolean()).optional(),
  cost: z.looseObject({ tokens: z.number(), bytes: z.number() }).optional(),
});

const options = z.object({
  name: z
    .string()
    .regex(/^[A-Za-z][\w -]*$/)
    .optional(),
  budget: z.int().positive().optional(),
  maxTools: z.int().positive().optional(),
  layout: z.enum(LAYOUTS).optional(),
  include: z.array(z.string()).optional(),
  exclude: z.array(z.string()).optional(),
  auth: z.string().optional(),
  /** Relative to the server's folder. */
  overlays: z.array(z.string()).optional(),
});

// No drive, backslash, leading slash or segment that ends in a dot: a path can only lead downwards.
const ownedPath = z.string().regex(/^([\w.-]*[\w-]\/)*[\w.-]*[\w-]$/);

export const lockFormat = z.object({
  lockVersion: z.literal(LOCK_VERSION),
  /** Relative to the server's folder, or a URL without credentials or query. A list only for several documents. */
  spec: z.union([z.string(), z.array(z.string()).min(1)]),
  annotations: z.string().optional(),
  /** What the command line said, on this run or an earlier one. */
  options,
  /** What the annotation file said of those same options at the time. */
  overrode: z.record(z.string(), z.unknown()),
  /** The limit that the domains were formed under. */
  maxTools: z.number(),
  tokens: z.object({ before: z.number(), after: z.number() }),
  /** The main server's URL, or its path if it has no origin. */
  server: z.string(),
  /** Each thing that decides where a secret goes, in words. */
  secrets: z.record(z.string(), z.string()),
  /** By `domain.action`, which for an action of one step is its operation's pin. */
  actions: z.record(z.string().regex(/^[\w-]+\.[\w-]+$/), action),
  /** The shared schemas that inputs refer to. */
  shapes: z.record(z.string(), shape),
  /** The hash of each file that mcp-gen owns. */
  files: z.record(ownedPath, z.string()),
});

/** What the lock keeps of an action's default result. */
export interface ResultCost {
  tokens: number;
  bytes: number;
  /** The lower cost that a change is held against, once small changes have raised `tokens` without `--accept`. */
  baseline?: number;
  /** The annotation file's `max_tokens`. */
  limit?: number;
  /** The projection that was measured. */
  columns?: Record<string, Expression>;
  result?: Expression;
}

export type Shape = z.infer<typeof shape>;
export type LockedOptions = z.infer<typeof options>;
export type LockedAction = Omit<z.infer<typeof action>, "cost"> & { cost?: ResultCost };
export type Lock = Omit<z.infer<typeof lockFormat>, "actions"> & { actions: Record<string, LockedAction> };

/** The part of a lock that describes the server itself. */
export type Surface = Pick<Lock, "tokens" | "server" | "secrets" | "actions" | "shapes">;
