import type { Plan } from "../../../templates/model/plan/plan.ts";
import { oauthVariable, offersLogin } from "../../../templates/model/settings/credentials.ts";
import type { PackageAnnotation } from "../../annotations/package.ts";
import { counted, figure, ratio } from "../../base/numbers.ts";
import { LOCK } from "../../lock/folder.ts";
import type { Figures } from "../../measure/figures.ts";
import { clientEnvironment, installLinks } from "./client-config.ts";
import { slugOf } from "./manifests.ts";
import { serialise } from "./serialise.ts";
import { settingsOf } from "./settings.ts";
import { fill } from "./template.ts";

export function renderReadme(
  { index }: Plan,
  { operations, tools, tokens }: Figures,
  given: PackageAnnotation,
): string {
  const { name, title } = index;
  const folder = `/path/to/${name}`;
  const script = `${folder}/dist/server.js`;
  const env = clientEnvironment(index);
  const launch = { command: "node", args: [script], env };
  const blanks = Object.keys(env).filter((variable) => env[variable] === "");
  const domains = Object.entries(index.domains).map(([name, { description }]) => ({ name, description }));
  return fill("README.md", {
    name,
    title,
    prefix: name.toUpperCase(),
    folder,
    script,
    env,
    tools,
    domains,
    summary:
      `${counted(operations, "operation")} in ${counted(tools.length, "tool")}. The definitions take ` +
      `${figure(tokens.after)} tokens, against ${figure(tokens.before)} for one tool an operation ` +
      `(${ratio(tokens.before, tokens.after)}).`,
    blanks: blanks.map((variable) => `\`${variable}\``).join(" and "),
    clientId: Object.values(index.schemes).some(offersLogin) && oauthVariable(index, "client_id"),
    desktop: serialise({ mcpServers: { [name]: launch } }, 3),
    vscode: serialise({ servers: { [name]: { type: "stdio", ...launch } } }, 3),
    links: installLinks(index, given),
    packageName: given.name,
    settings: settingsOf(index),
    lock: LOCK,
    image: slugOf(index),
  });
}
