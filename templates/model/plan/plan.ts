import { own } from "../json.ts";
import { type Action, lastStep, type Risk } from "./action.ts";
import type { MockPlan } from "./mock.ts";
import { operationKey } from "./operation.ts";
import { lookupIn, type Schema, type SchemaLookup, type SchemaType } from "./schema.ts";
import type { Scheme } from "./scheme.ts";

export const LAYOUTS = ["domain", "split", "flat", "code"] as const;
export type Layout = (typeof LAYOUTS)[number];

/** The subset of JSON Schema that every client accepts: one type a node, no references, combinators or defaults. */
export type Declaration = {
  type: SchemaType;
  enum?: string[];
  items?: Declaration;
  properties?: Record<string, Declaration>;
  required?: string[];
  additionalProperties?: Declaration | true;
  description?: string;
};

/** What the definitions say of an action beyond its name. */
export interface Teaching {
  /** Its signature; in the flat layout, its description. */
  text: string;
  /** Flat layout only: the name of the action's tool, its arguments, and which of them it requires. */
  tool?: string;
  properties?: Record<string, Declaration>;
  required?: string[];
}

export interface DomainEntry {
  description: string;
  /** A live server lists the domain only when this variable is set. */
  needs?: string;
  /** Every action, in name order. */
  actions: Record<string, Risk>;
  /** The actions that the budget paid for. */
  taught: Record<string, Teaching>;
  /** For an action with several steps: the other actions (`domain.action`) whose operations it runs. */
  uses?: Record<string, string[]>;
}

/** All that a server reads before its first tool list. */
export interface PlanIndex {
  /** Snake case. It begins every tool's name and, in upper case, every variable's. */
  name: string;
  title: string;
  version: string;
  layout: Layout;
  /** Absolute, with no trailing slash. Absent when the document names no usable server. */
  baseUrl?: string;
  /** The path of a relative server URL: a hint for whoever sets `NAME_BASE_URL`, which must include it. */
  basePath?: string;
  /** Sent with every request. */
  headers: Record<string, string>;
  schemes: Record<string, Scheme>;
  /** Each distinct set of schemes that some operation accepts as a whole login. */
  logins: string[][];
  /** The annotation file's. Several clients drop instructions, so nothing of ours depends on them. */
  instructions: string;
  /** How to call the tools. It is said once, in the first tool's description. */
  guide?: string;
  /** Whether the server has the program tools. */
  programs?: boolean;
  /** Optional inputs that most operations have. Only an action's own page shows them. */
  commonInputs?: string[];
  /** Whether `action` is an enum. */
  enumerated: boolean;
  domains: Record<string, DomainEntry>;
}

/** A whole plan, as the generator makes it. */
export interface Plan {
  index: PlanIndex;
  /** By domain, then by action. */
  actions: Record<string, Record<string, Action>>;
  schemas: Record<string, Schema>;
  mock: MockPlan;
}

/** A plan as a server reads it: all but the index on first use. */
export interface PlanSource {
  index: PlanIndex;
  actions(domain: string): Record<string, Action>;
  /** By `domain.action`, its `METHOD /path`, so that a route is found without reading every domain. */
  routes(): Record<string, string>;
  schema: SchemaLookup;
  mock(): MockPlan;
}

export const routesOf = ({ actions }: Plan): Record<string, string> =>
  Object.fromEntries(
    Object.entries(actions).flatMap(([domain, named]) =>
      Object.entries(named).map(([name, action]) => [`${domain}.${name}`, operationKey(lastStep(action).operation)]),
    ),
  );

export const planInMemory = (plan: Plan): PlanSource => ({
  index: plan.index,
  actions: (domain) => own(plan.actions, domain) ?? {},
  routes: () => routesOf(plan),
  schema: lookupIn(plan.schemas),
  mock: () => plan.mock,
});
