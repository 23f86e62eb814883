import type { FlagName, Given } from "./flags.ts";

export interface Command {
  /** As yargs reads it: the name, then the positionals. */
  usage: string;
  /** As help shows it, where that says more. */
  shown?: string;
  summary: string;
  /** Beyond those that shape the plan. */
  flags: FlagName[];
  /** For a command that takes no document: what its help says in place of SPEC and the plan's flags. */
  ownHelp?: string;
  examples: [command: string, meaning: string][];
  /** Loaded on use, so that help and usage errors come at once. `run` resolves to the exit code. */
  load(): Promise<{ run(given: Given): Promise<number> }>;
}

export const COMMANDS = {
  from: {
    usage: "from [spec] [more..]",
    summary: "Generate a server, and count its tokens",
    flags: ["accept", "validate", "json"],
    examples: [
      ["from shop.openapi.yaml", "Write generated/shop"],
      ["from shop.openapi.yaml --budget 500", "Keep the tool definitions within 500 tokens"],
      ["from shop.openapi.yaml --overlay fixes.yaml", "Correct the document first"],
      ["from orders.yaml stock.yaml --name shop", "Make one server of two documents"],
      ["from", "Regenerate every specs/*.mcp.yaml"],
    ],
    load: () => import("./from.ts"),
  },
  check: {
    usage: "check [spec] [more..]",
    summary: "Exit with 1 if regenerating would change anything",
    flags: ["validate", "json", "markdown"],
    examples: [
      ["check", "Check every specs/*.mcp.yaml"],
      ["check shop.openapi.yaml --markdown", "Describe the changes for a pull request"],
    ],
    load: () => import("./check.ts"),
  },
  init: {
    usage: "init <spec> [more..]",
    summary: "Draft an annotation file",
    flags: ["json"],
    examples: [
      ["init shop.openapi.yaml", "Write shop.mcp.yaml beside the document"],
      ["init shop.openapi.yaml --annotations draft.mcp.yaml", "Write it elsewhere"],
    ],
    load: () => import("./init.ts"),
  },
  serve: {
    usage: "serve <spec> [more..]",
    summary: "Serve at once, writing no files",
    flags: ["http", "host"],
    examples: [
      ["serve shop.openapi.yaml", "Serve on stdio"],
      ["serve shop.openapi.yaml --http 3000", "Serve at http://127.0.0.1:3000/mcp"],
    ],
    load: () => import("./serve.ts"),
  },
  call: {
    usage: "call <spec> <tool> [pairs..]",
    shown: "call SPEC|DIR TOOL|ACTION|PROGRAM key=value…",
    summary: "Call a tool, and print what the model would read",
    flags: ["pages", "json"],
    examples: [
      ["call shop.openapi.yaml shop_manage_orders action=help", "Show a tool's signatures"],
      ["call generated/shop shop_manage_orders action=list --pages 2", "Read two pages from a generated server"],
      ["call generated/shop orders.list state=open", "Call an action by its name, in any layout"],
      ["call generated/shop count.js", "Run a program, from a file or given as text"],
    ],
    load: () => import("./call.ts"),
  },
  login: {
    usage: "login <spec> [more..]",
    shown: "login SPEC|DIR",
    summary: "Log in to the API in a browser, and keep the login",
    flags: ["device"],
    examples: [
      ["login generated/shop", "Log in as the client that SHOP_CLIENT_ID names"],
      ["login generated/shop --device", "Log in from a machine without a browser"],
    ],
    load: async () => (await import("./login.ts")).login,
  },
  logout: {
    usage: "logout <spec> [more..]",
    shown: "logout SPEC|DIR",
    summary: "Remove a login, and revoke it where the API can",
    flags: [],
    examples: [["logout generated/shop", "Remove the server's stored login"]],
    load: async () => (await import("./login.ts")).logout,
  },
  pack: {
    usage: "pack <spec>",
    shown: "pack DIR [--out FILE]",
    summary: "Write a bundle that Claude Desktop installs with a click",
    flags: [],
    ownHelp: "DIR is a generated server's folder. The bundle is NAME.mcpb, unless --out names another file.",
    examples: [["pack generated/shop", "Write shop.mcpb"]],
    load: () => import("./pack.ts"),
  },
  report: {
    usage: "report <spec> [more..]",
    summary: "Show where the tokens go",
    flags: ["html", "json"],
    examples: [["report shop.openapi.yaml --html", "Write shop.report.html"]],
    load: () => import("./report.ts"),
  },
} satisfies Record<string, Command>;

export const commandNamed = (name?: string): Command | undefined =>
  Object.entries(COMMANDS).find(([key]) => key === name)?.[1];
