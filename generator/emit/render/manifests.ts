import type { PlanIndex } from "../../../templates/model/plan/plan.ts";
import { byText } from "../../../templates/model/words.ts";
import type { PackageAnnotation } from "../../annotations/package.ts";
import { NODE_VERSIONS } from "../../base/package.ts";
import { settingsOf } from "./settings.ts";
import { plainLine } from "./template.ts";

export const slugOf = ({ name }: PlanIndex): string => `${name.replaceAll("_", "-")}-mcp`;

/** The exact version of each package that the runtime was built with. */
type Versions = Record<"dependencies" | "devDependencies", Record<string, string>>;

const inOrder = (entries: [string, string][]): Record<string, string> =>
  Object.fromEntries(entries.sort(([a], [b]) => byText(a, b)));

export function identityOf(
  index: PlanIndex,
  given: PackageAnnotation,
): Record<"name" | "version" | "description" | "mcpName", string> {
  return {
    name: given.name ?? slugOf(index),
    version: given.version ?? "0.1.0",
    // The registry takes 100 characters.
    description: plainLine(`MCP server for ${index.title}`, 100),
    mcpName: given.mcp_name ?? `com.example/${slugOf(index)}`,
  };
}

export function packageManifest(index: PlanIndex, given: PackageAnnotation, versions: Versions): object {
  return {
    ...identityOf(index, given),
    license: given.license,
    type: "module",
    engines: { node: NODE_VERSIONS },
    bin: { [slugOf(index)]: "dist/server.js" },
    files: ["dist", "plan", "server.json"],
    scripts: { prepare: "node build.js", build: "node build.js", start: "node dist/server.js", typecheck: "tsc" },
    dependencies: inOrder(Object.entries({ ...versions.dependencies, ...given.dependencies })),
    devDependencies: versions.devDependencies,
  };
}

/** The server's entry in the MCP registry. */
export function registryManifest(index: PlanIndex, given: PackageAnnotation): object {
  const { name, version, description, mcpName } = identityOf(index, given);
  const environmentVariables = settingsOf(index)
    .filter(({ http }) => !http)
    .map(({ variable, description, secret = false }) => ({ name: variable, description, isSecret: secret }));
  return {
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: mcpName,
    description,
    version,
    packages: [{ registryType: "npm", identifier: name, version, transport: { type: "stdio" }, environmentVariables }],
  };
}

export const TSCONFIG = {
  compilerOptions: {
    target: "ES2023",
    lib: ["ES2023"],
    module: "NodeNext",
    types: ["node"],
    strict: true,
    noUncheckedIndexedAccess: true,
    verbatimModuleSyntax: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ["src"],
};
