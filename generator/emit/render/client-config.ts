import { join } from "node:path";
import { variableName } from "../../../templates/model/environment.ts";
import type { PlanIndex } from "../../../templates/model/plan/plan.ts";
import { loginVariables } from "../../../templates/model/settings/credentials.ts";

export interface ClientConfig {
  mcpServers: Record<string, { command: string; args: string[]; env: Record<string, string> }>;
}

/** What going live takes. A blank counts as unset, so a config pasted as it is runs on mocks and sends no placeholder. */
export function clientEnvironment(index: PlanIndex): Record<string, string> {
  const blanks = [...(index.baseUrl ? [] : [variableName(index.name, "base_url")]), ...loginVariables(index)];
  if (blanks.length === 0) return { [variableName(index.name, "mode")]: "live" };
  return Object.fromEntries(blanks.map((variable) => [variable, ""]));
}

export const clientConfig = (index: PlanIndex, folder: string): ClientConfig => ({
  mcpServers: {
    [index.name]: { command: "node", args: [join(folder, "dist", "server.js")], env: clientEnvironment(index) },
  },
});
