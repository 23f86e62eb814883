import type { PlanIndex } from "../../model/plan/plan.ts";

export const userAgent = (index: PlanIndex): string => `${index.name}-mcp/1.0 (mcp-gen)`;
