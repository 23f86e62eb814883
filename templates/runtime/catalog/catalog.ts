import { type Tool, toolsOf } from "../../model/definitions/tools.ts";
import { own } from "../../model/json.ts";
import type { Action, Risk } from "../../model/plan/action.ts";
import type { PlanIndex, PlanSource } from "../../model/plan/plan.ts";
import type { SchemaLookup } from "../../model/plan/schema.ts";
import type { Found, Search } from "./search.ts";

export interface Entry {
  /** `domain.action` */
  key: string;
  domain: string;
  name: string;
  tool: string;
  risk: Risk;
  action: Action;
}

/** The permitted actions of a server. A forbidden one cannot be found here by any means. */
export interface Catalog {
  /** Those that take an action, as opposed to a program. */
  tools: Map<string, Tool>;
  lookup: SchemaLookup;
  commonInputs?: string[];
  entries(): Entry[];
  find(key: string): Entry | undefined;
  search(query: string, limit: number): Promise<Found<Entry>>;
}

export function createCatalog(permitted: PlanIndex, plan: PlanSource): Catalog {
  const tools = toolsOf(permitted);
  let search: Promise<Search<Entry>> | undefined;

  function entry({ domain, name: tool }: Tool, name: string): Entry {
    const risk = permitted.domains[domain]?.actions[name] as Risk;
    return { key: `${domain}.${name}`, domain, name, tool, risk, action: own(plan.actions(domain), name) as Action };
  }
  const entries = (): Entry[] => tools.flatMap((tool) => tool.actions.map((name) => entry(tool, name)));
  return {
    entries,
    commonInputs: permitted.commonInputs,
    tools: new Map(permitted.layout === "code" ? [] : tools.map((tool) => [tool.name, tool])),
    lookup: plan.schema,
    find(key) {
      const [domain, name = ""] = key.split(/\.(.*)/s);
      const tool = tools.find((candidate) => candidate.domain === domain && candidate.actions.includes(name));
      return tool && entry(tool, name);
    },
    async search(query, limit) {
      search ??= import("./search.ts").then(({ createSearch }) => createSearch(entries(), plan.schema));
      return (await search)(query, limit);
    },
  };
}
