import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { openDevto } from "./devto/api.ts";
import { DEVTO_TASKS } from "./devto/tasks.ts";
import { openFlipkart } from "./flipkart/api.ts";
import { FLIPKART_TASKS } from "./flipkart/tasks.ts";
import { HELD_OUT } from "./gitea/held-out.ts";
import { keepOneReady, openGitea, seeded } from "./gitea/pool.ts";
import { fluent, PRIVATE, privateDocument, type Renaming, UNCHANGED } from "./gitea/renaming.ts";
import { TUNING } from "./gitea/tuning.ts";
import type { RunningApi, Task } from "./task.ts";

export interface Suite {
  /** The name of our server. */
  name: string;
  sets: Record<string, Task[]>;
  document(tree: string): Promise<object>;
  /** Its path in the project. Without one, our server is generated from the document alone. */
  annotations?: string;
  /** Our server's settings besides the base URL, without their prefix. No credential here is a real one. */
  settings(baseUrl: string): Record<string, string>;
  open(): Promise<RunningApi>;
  /** Gets ready for a run that is about to come. */
  prepare?(): void;
}

function giteaSuite(name: string, renaming: Renaming, renamedDocument): Suite {
  const worded = (tasks: Task[]): Task[] => tasks.map((task) => ({ ...task, text: fluent(renaming.prose(task.text)) }));
  return {
    name,
    sets: { tuning: worded(TUNING), "held-out": worded(HELD_OUT) },
    document: async () => renamedDocument((await seeded()).document),
    settings: () => ({ AUTHORIZATION_HEADER_TOKEN: "unused" }),
    open: () => openGitea(renaming),
    prepare: keepOneReady,
  };
}

const shippedSuite = (name: string, tasks: Task[], open: Suite["open"], settings: Suite["settings"]): Suite => ({
  name,
  sets: { all: tasks },
  document: async (tree) => parse(readFileSync(join(tree, `specs/${name}.openapi.yaml`), "utf8")),
  annotations: `specs/${name}.mcp.yaml`,
  settings,
  open,
});

export const SUITES: Record<string, Suite> = {
  known: giteaSuite("gitea", UNCHANGED, (document) => document),
  private: giteaSuite("quillon", PRIVATE, privateDocument),
  devto: shippedSuite("devto", DEVTO_TASKS, openDevto, () => ({ API_KEY: "unused" })),
  flipkart: shippedSuite("flipkart", FLIPKART_TASKS, openFlipkart, (url) => ({
    OAUTH: "unused",
    TOKEN_URL: `${url}/token`,
    ADS_BASE_URL: url,
  })),
};
