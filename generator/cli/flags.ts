import { existsSync, statSync } from "node:fs";
import { LAYOUTS } from "../../templates/model/plan/plan.ts";
import { didYouMean } from "../../templates/model/suggest.ts";
import type { Options } from "../base/options.ts";
import { Problem } from "../base/problem.ts";

/** A command line that makes no sense. It exits with 2. */
export class Misuse extends Problem {
  constructor(message: string) {
    super([{ code: "usage", message }]);
  }
}

/** All that a command line can say. Each command is handed only what it declares. */
export interface Given extends Options {
  out?: string;
  accept?: boolean;
  json?: boolean;
  markdown?: boolean;
  html?: string;
  http?: number;
  host?: string;
  tool?: string;
  pairs?: string[];
  pages?: number;
  device?: boolean;
}

interface Flag {
  about: string;
  /** How help names its value; in brackets if that is optional. A flag without one is a switch. */
  value?: string;
  repeatable?: boolean;
  /** Its member of `Given`, where that is not its own name. */
  option?: keyof Given;
  /** Makes sense of a value, or throws a `Misuse`. */
  read?(value: string, flag: string): unknown;
}

const whole =
  (least: number, most?: number): Flag["read"] =>
  (value, flag) => {
    if (/^\d{1,15}$/.test(value) && Number(value) >= least && Number(value) <= (most ?? Infinity)) return Number(value);
    const range = most ? `from ${least} to ${most}` : `of at least ${least}`;
    throw new Misuse(`${flag} takes a whole number ${range}, not "${value}".`);
  };

function layout(value: string, flag: string): string {
  if (LAYOUTS.some((known) => known === value)) return value;
  throw new Misuse(`${flag} takes domain, code, split or flat, not "${value}".${didYouMean(value, LAYOUTS)}`);
}

/** What decides which server a document gives. Every command takes these. */
export const PLAN_FLAGS = {
  out: { value: "DIR", about: "The server's folder, with its lock (generated/NAME)" },
  name: { value: "NAME", about: "Begins the server's tools and settings" },
  annotations: { value: "FILE", about: "The annotation file (NAME.mcp.yaml beside NAME.openapi.*)" },
  budget: { value: "TOKENS", about: "The most that the tool definitions may take (1500)", read: whole(1) },
  "max-tools": { value: "N", about: "The most domains (12)", read: whole(1) },
  layout: { value: "LAYOUT", about: "domain, code, split or flat (domain, or code for a large API)", read: layout },
  include: { value: "GLOB", about: "Only operations whose path, id or tag fits; repeatable", repeatable: true },
  exclude: { value: "GLOB", about: "No operations whose path, id or tag fits; repeatable", repeatable: true },
  auth: { value: "KIND", about: "bearer, basic, header:NAME[:PREFIX], query:NAME, cookie:NAME or oauth2:URL" },
  overlay: {
    value: "FILE",
    about: "An OpenAPI Overlay to apply to the document; repeatable",
    repeatable: true,
    option: "overlays" as const,
  },
  header: {
    value: "'NAME: VALUE'",
    about: "Sent when fetching the document, and never recorded; repeatable",
    repeatable: true,
    option: "headers" as const,
  },
  "allow-refs": { value: "PLACE", about: "A further folder or origin for $ref to read; repeatable", repeatable: true },
};

const COMMAND_FLAGS = {
  accept: { about: "from: go ahead despite breaking changes and dearer results" },
  validate: { about: "from, check: warn where the document breaks the OpenAPI standard" },
  json: { about: "Print one JSON object" },
  markdown: { about: "check: print Markdown, for a pull request" },
  http: { value: "PORT", about: "serve: speak Streamable HTTP at /mcp, and not stdio", read: whole(0, 65_535) },
  host: { value: "ADDRESS", about: "serve: where to listen (127.0.0.1)" },
  pages: { value: "N", about: "call: follow cursors for up to N pages (1)", read: whole(1) },
  device: { about: "login: enter a code on another machine (the device flow)" },
  html: { value: "[FILE]", about: "report: write one page with charts (NAME.report.html)" },
};

export type FlagName = keyof typeof PLAN_FLAGS | keyof typeof COMMAND_FLAGS;

export const FLAGS: Record<FlagName, Flag> = { ...PLAN_FLAGS, ...COMMAND_FLAGS };

export const camelCase = (flag: string): string => flag.replace(/-./g, (part) => part.slice(1).toUpperCase());

/** Carries `--header` to another run, one a line, since any user of a machine can read a command line. */
export const HEADERS_VARIABLE = "MCP_GEN_HEADERS";

export const optionFor = (flag: FlagName): keyof Given => FLAGS[flag].option ?? (camelCase(flag) as keyof Given);

/** The arguments that say `given`'s plan flags again, to another run. Headers are left out. */
export function planArguments(given: Partial<Given>): string[] {
  const names = (Object.keys(PLAN_FLAGS) as FlagName[]).filter((name) => name !== "header");
  return names.flatMap((name) => [given[optionFor(name)] ?? []].flat().map((value) => `--${name}=${value}`));
}

/** Whether SPEC names a generated server's folder, which no option can shape any more. */
export function namesFolder(given: Given): given is Given & { spec: string } {
  if (typeof given.spec !== "string" || !existsSync(given.spec) || !statSync(given.spec).isDirectory()) return false;
  const [option] = planArguments(given);
  if (option) throw new Misuse(`${option} shapes a server from its document, and ${given.spec} is a folder.`);
  return true;
}
