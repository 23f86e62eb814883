import type { DomainEntry, PlanIndex } from "../plan/plan.ts";

export const LONGEST_TOOL_NAME = 40;

export interface Tool {
  name: string;
  domain: string;
  actions: string[];
}

/** The tools that take a program: the one that may write, then the one that only reads. */
export function programToolsOf({ name, layout, programs }: PlanIndex): string[] {
  if (!programs) return [];
  return layout === "domain" ? [`${name}_run`] : [`${name}_run`, `${name}_query`];
}

/** Which tool serves which actions. A tool with no action does not exist, and in the code layout one serves all domains. */
export function toolsOf(index: PlanIndex): Tool[] {
  return Object.entries(index.domains)
    .flatMap(([domain, entry]) => toolsOfDomain(index, domain, entry))
    .filter((tool) => tool.actions.length > 0);
}

function toolsOfDomain({ name, layout }: PlanIndex, domain: string, entry: DomainEntry): Tool[] {
  const all = Object.keys(entry.actions);
  const tool = (verb: string, actions: string[]): Tool => ({ name: `${name}_${verb}_${domain}`, domain, actions });
  const reads = (action: string): boolean => entry.actions[action] === "read";
  if (layout === "domain") return [tool("manage", all)];
  if (layout === "code") return [{ name: `${name}_run`, domain, actions: all }];
  if (layout === "flat")
    return all.map((action) => ({ name: entry.taught[action]?.tool ?? action, domain, actions: [action] }));
  const writes = all.filter((action) => !reads(action));
  return [tool("read", all.filter(reads)), tool("write", writes)];
}
