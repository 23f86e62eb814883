import { type Json, withValueAt, writeJson } from "../../templates/model/json.ts";
import { type Action, lastStep } from "../../templates/model/plan/action.ts";
import { lookupIn } from "../../templates/model/plan/schema.ts";
import { byText } from "../../templates/model/words.ts";
import { itemsOf, limitOf, summarize } from "../../templates/runtime/index.ts";
import type { Options } from "../base/options.ts";
import { lockedPlan } from "../lock/locked-plan.ts";
import { type FieldSize, fieldSizes, type Size, sizeOf } from "./fields.ts";
import { figuresOf } from "./figures.ts";
import { type DefinitionCosts, measureDefinitions } from "./parts.ts";
import { subjectsOf } from "./replies.ts";

export interface ResultReport {
  /** `domain.action` */
  action: string;
  /** Whether it was measured on a saved reply or on mock data. */
  data: "sample" | "mock";
  /** The reply as minified JSON, with as many items as a result shows. */
  raw: Size;
  /** The default result. */
  curated: Size;
  fields: FieldSize[];
}

/** Where a server's tokens go. */
export interface Report {
  name: string;
  title: string;
  tokens: { before: number; after: number };
  definitions: DefinitionCosts;
  /** Of every action that replies with JSON, the largest reply first. */
  results: ResultReport[];
}

/** Writes nothing. */
export async function report(options: Options & { out?: string }): Promise<Report> {
  const { plan, project } = await lockedPlan(options);
  const definitions = measureDefinitions(plan.index);
  const results = subjectsOf(plan, project).flatMap(({ key, action, sample, reply }): ResultReport[] => {
    const json = reply();
    if (json === undefined) return [];
    const curated = sizeOf(summarize(action, json, lookupIn(plan.schemas)));
    const data = sample ? "sample" : "mock";
    const page = shownPage(action, json);
    return [{ action: key, data, raw: sizeOf(writeJson(page)), curated, fields: fieldSizes(page) }];
  });
  return {
    name: plan.index.name,
    title: plan.index.title,
    tokens: { before: figuresOf(plan).tokens.before, after: definitions.tokens },
    definitions,
    results: results.sort((a, b) => b.raw.tokens - a.raw.tokens || byText(a.action, b.action)),
  };
}

/** Items that a result only puts off to its next page are no saving. */
function shownPage(action: Action, reply: Json): Json {
  const step = lastStep(action);
  const found = step.risk === "read" ? itemsOf(step, reply) : undefined;
  return found?.path ? withValueAt(reply, found.path, found.items.slice(0, limitOf(step, {}, {}, action.rows))) : reply;
}
