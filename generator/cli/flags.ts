import type { Options as Flag } from "yargs";
import { didYouMean } from "../../templates/runtime/suggest.ts";
import type { Options } from "../options.ts";
import { Problem } from "../problem.ts";

/** A command line that makes no sense. It exits with 2. */
export class Misuse extends Problem {
  constructor(message: string) {
    super([{ code: "usage", message }]);
  }
}

/** All that a command line can say. Each command is handed only the flags that it declares. */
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
}

const text = (describe: string): Flag => ({ type: "string", requiresArg: true, describe });

/** A flag that takes one value, of which `read` makes sense. */
const single = (name: string, describe: string, read: (value: string) => unknown = String): Flag => ({
  ...text(describe),
  coerce(value: string | string[]) {
    if (Array.isArray(value)) throw new Misuse(`--${name} can be given only once.`);
    if (value === "") throw new Misuse(`--${name} needs a value.`);
    return read(value);
  },
});

const repeatable = (describe: string): Flag => ({ ...text(describe), coerce: (values) => [values].flat() });

const whole = (name: string, describe: string, least = 1, most = 1e9): Flag =>
  single(name, describe, (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    const range = most < 1e9 ? `from ${least} to ${most}` : `of at least ${least}`;
    throw new Misuse(`--${name} takes a whole number ${range}, not "${value}".`);
  });

const LAYOUTS = ["domain", "split", "flat"];

/** What decides which server a document gives. */
export const PLAN_FLAGS = {
  name: single("name", "NAME of the server, which begins its tools and settings"),
  annotations: single("annotations", "Annotation FILE; else NAME.mcp.yaml beside NAME.openapi.*"),
  budget: whole("budget", "TOKENS that the tool definitions may take; else 1500"),
  "max-tools": whole("max-tools", "At most N domains; else 12"),
  layout: single("layout", "domain, split (reads apart from writes) or flat", (value) => {
    if (LAYOUTS.includes(value)) return value;
    throw new Misuse(`--layout takes domain, split or flat, not "${value}".${didYouMean(value, LAYOUTS)}`);
  }),
  include: repeatable("Only operations whose path, id or tag fits this GLOB"),
  exclude: repeatable("No operations whose path, id or tag fits this GLOB"),
  auth: single(
    "auth",
    "Auth that the document omits: bearer, basic, header:NAME[:PREFIX], query:NAME, cookie:NAME or oauth2:URL",
  ),
  "allow-refs": repeatable("A further folder or origin that a $ref may read"),
  out: single("out", "DIR of the server and its lock; else generated/NAME"),
};

export const FLAGS = {
  ...PLAN_FLAGS,
  accept: { type: "boolean", describe: "Go ahead despite breaking changes and dearer results" },
  json: { type: "boolean", describe: "Print one JSON object" },
  markdown: { type: "boolean", conflicts: "json", describe: "Print Markdown, for a pull request" },
  html: { type: "string", describe: "Write one page with charts to FILE; else to NAME.report.html" },
  http: whole("http", "Serve Streamable HTTP at /mcp on this PORT, not stdio", 0, 65_535),
  host: { ...single("host", "ADDRESS to listen on; else loopback"), implies: "http" },
  pages: whole("pages", "Follow cursors for up to N pages"),
} satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;

/** The arguments that say `given`'s plan options again, to another run. */
export function planArguments(given: Given): string[] {
  return Object.keys(PLAN_FLAGS).flatMap((name) =>
    [given[name as keyof Given] ?? []].flat().map((value) => `--${name}=${value}`),
  );
}
