import type { Expression } from "../expression.ts";
import type { Json, JsonObject } from "../json.ts";
import type { Schema } from "./schema.ts";

/** Records that several operations share. */
export interface MockCollection {
  /** A reply whose records show which fields to invent. */
  like?: Schema;
  /** Fields that this reply has although its schema lacks them. */
  also?: string[];
  /** Each record starts as a copy of one of this collection's, in turn. */
  from?: string;
  count: number;
  /** Dealt out in turn. */
  records?: JsonObject[];
  defaults?: JsonObject;
  /** Worked out in order, at the start and after each change. They see the record's fields and `index`, `now`. */
  computed?: [field: string, value: Expression][];
}

/** What one operation does. Its expressions see `path`, `query`, `body` and `now`. */
export interface MockRule {
  collection?: string;
  /** Applies the rule once for each element, seen as `item`. */
  each?: Expression;
  /** Chooses records, each seen as `record`. */
  where?: Expression;
  /** The fields of a record to add, unless `where` finds one. */
  create?: Expression;
  /** Fields to merge into each chosen record. */
  change?: Expression;
  remove?: boolean;
  /** Sees `records` and `results` too. When absent, the records fill the reply's schema. */
  reply?: Expression;
  /** Fields of a record that the API returns although its schema lacks them. */
  also?: string[];
}

/** What the document and the annotation file add to the automatic mocks. */
export interface MockPlan {
  /** The document's examples of replies, in brief, each with the reads (`METHOD /path`) that give it. */
  examples?: { operations: string[]; reply: Json }[];
  collections?: Record<string, MockCollection>;
  /** By `METHOD /path`. */
  rules?: Record<string, MockRule>;
}
