import { join } from "node:path";
import { variableName } from "../../../templates/model/environment.ts";
import type { PlanIndex } from "../../../templates/model/plan/plan.ts";
import { loginVariables } from "../../../templates/model/settings/credentials.ts";
import type { PackageAnnotation } from "../../annotations/package.ts";
import { identityOf } from "./manifests.ts";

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

/**
 * Links that add the server to an editor: by a web page, since GitHub shows no other kind, and directly. Only a
 * package that the author has named is fetched, since anyone could publish one under the default name.
 */
export function installLinks(
  index: PlanIndex,
  given: PackageAnnotation,
): Record<"client" | "web" | "direct", string>[] {
  const { name } = index;
  const start = given.name
    ? { command: "npx", args: ["-y", `${given.name}@${identityOf(index, given).version}`] }
    : { command: "node", args: [`\${workspaceFolder}/generated/${name}/dist/server.js`] };
  const launch = { ...start, env: clientEnvironment(index) };
  const cursor = new URLSearchParams({ name, config: Buffer.from(JSON.stringify(launch)).toString("base64") });
  const vscode = new URLSearchParams({ name, config: JSON.stringify({ type: "stdio", ...launch }) });
  return [
    {
      client: "Cursor",
      web: `https://cursor.com/en/install-mcp?${cursor}`,
      direct: `cursor://anysphere.cursor-deeplink/mcp/install?${cursor}`,
    },
    {
      client: "VS Code",
      web: `https://vscode.dev/redirect/mcp/install?${vscode}`,
      direct: `vscode:mcp/install?${encodeURIComponent(JSON.stringify({ name, type: "stdio", ...launch }))}`,
    },
  ];
}
