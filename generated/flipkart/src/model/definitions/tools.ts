import type { DomainEntry, PlanIndex } from "../plan/plan.ts";

export const LONGEST_TOOL_NAME = 40;

export interface Tool {
  name: string;
  domain: string;
  actions: string[];
}

/** The tools of a plan in its layout. A tool with no action does not exist. */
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
  if (layout === "flat")
    return all.map((action) => ({ name: entry.taught[action]?.tool ?? action, domain, actions: [action] }));
  const writes = all.filter((action) => !reads(action));
  return [tool("read", all.filter(reads)), tool("write", writes)];
}
