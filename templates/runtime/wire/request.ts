import { own } from "../../model/json.ts";
import { bodyOf, isContentType } from "../../model/plan/bodies.ts";
import type { Body, Operation } from "../../model/plan/operation.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import type { SchemaLookup } from "../../model/plan/schema.ts";
import { Refusal } from "../../model/refusal.ts";
import type { HookCall, Hooks } from "../contract/hooks.ts";
import type { Addresses } from "../http/base-url.ts";
import type { Exchange, HttpRequest } from "../http/message.ts";
import { userAgent } from "../http/message.ts";
import { escapeAll, readPair, splitQuery, withQuery } from "../http/percent.ts";
import type { WireSettings } from "../http/settings.ts";
import { encodeBody } from "./body.ts";
import { checkHeaders, encodeHeaders } from "./headers.ts";
import { encodeTarget } from "./url.ts";

interface Wiring {
  index: PlanIndex;
  lookup: SchemaLookup;
  addresses: Addresses;
  settings: WireSettings;
  hooks?: Hooks;
}

/** A request that lacks only its credentials. */
export interface Draft {
  request: HttpRequest;
  /** The one origin that may see secrets. */
  home: string;
  /** The request as the arguments alone made it. */
  beforeHook: HttpRequest;
  /** What a preview shows in place of a multipart body. */
  parts?: [name: string, text: string][];
  /** The call has picked the body's media type. */
  isTypeChosen?: boolean;
}

/** For a body that an annotation maps although the document declares none. */
const UNDECLARED: Body = { kind: "json", mediaType: "application/json", schema: {} };

/** The headers that owe nothing to a call's arguments. */
export const usualHeaders = (index: PlanIndex, { reply }: Operation): [string, string][] => [
  ["user-agent", userAgent(index)],
  ["accept", reply.accept ?? reply.mediaType ?? "application/json, */*;q=0.8"],
];

export async function draftRequest({ step, values, link }: Exchange, call: HookCall, wiring: Wiring): Promise<Draft> {
  const { operation } = step;
  const base = wiring.addresses.baseOf(operation);
  const body = bodyOf(operation, values) ?? UNDECLARED;
  const given = link === undefined && values.body !== undefined && (values.body !== null || body.kind === "json");
  const payload = given ? await encodeBody(body, values.body ?? null, wiring) : undefined;
  // The payload's type is the one that was asked for, with its boundary or charset.
  const isImplied = ([name, value]: [string, string]): boolean =>
    isContentType(name) && !!payload && (!!payload.parts || payload.type.startsWith(`${value};`));
  const asked = encodeHeaders(operation, values).filter((header) => !isImplied(header));
  const headers = checkHeaders([
    ...usualHeaders(wiring.index, operation),
    ...(payload ? [["content-type", payload.type] as [string, string]] : []),
    ...asked,
    ...Object.entries(wiring.index.headers),
  ]);
  // No other type would name the boundary.
  if (payload?.parts) headers["content-type"] = payload.type;
  refuseOverridden(asked, headers, operation);
  const url = link === undefined ? base + encodeTarget(operation, values) : followable(link, base);
  const plain = { method: link === undefined ? operation.method : "GET", url, headers, body: payload?.content };
  const request = wiring.hooks?.request ? await applyHook(plain, call, wiring.hooks) : plain;
  const parts = request.body === plain.body ? payload?.parts : undefined;
  const isTypeChosen = Object.keys(values.header ?? {}).some(isContentType);
  return { request, home: new URL(base).origin, beforeHook: plain, parts, isTypeChosen };
}

/** A header parameter may lose to one that the annotation file fixes, or to the network's own. */
function refuseOverridden(asked: [string, string][], headers: Record<string, string>, { parameters }: Operation): void {
  for (const [name, value] of asked) {
    const sent = own(headers, name.toLowerCase());
    const isInput = isContentType(name) || parameters.some((other) => other.in === "header" && other.name === name);
    if (sent !== value && isInput)
      throw new Refusal(`${name} ${sent === undefined ? "cannot be set" : `is always ${sent}`}. Not sent.`);
  }
}

/** An address that the API gave, made absolute and rid of user, password and fragment. */
export function followable(address: string, base: string): string {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Refusal("The API pointed to an address that is no HTTP URL.");
  return url.origin + url.pathname + url.search;
}

async function applyHook(request: HttpRequest, call: HookCall, hooks: Hooks): Promise<HttpRequest> {
  const [address, pairs] = splitQuery(request.url);
  const query = new URLSearchParams(pairs.map(readPair));
  const open = { ...request, headers: { ...request.headers }, url: undefined, path: new URL(address).pathname, query };
  try {
    await hooks.request?.(open, call);
  } catch (error) {
    throw new Refusal(`The request hook failed: ${error instanceof Error ? error.message : error}`);
  }
  // A pair that the hook left alone keeps its spelling, in which `,` and `%2C` differ.
  const spell = (pair: [string, string]): string => pair.map(escapeAll).join("=");
  const spellings = new Map(pairs.map((pair) => [spell(readPair(pair)), pair]));
  const changed = [...new URLSearchParams(open.query)].map(spell).map((pair) => spellings.get(pair) ?? pair);
  const headers = Object.entries(open.headers).filter(([, value]) => value !== undefined);
  return {
    method: request.method,
    url: withQuery(address, changed),
    headers: checkHeaders(headers.map(([name, value]) => [name, String(value)])),
    body: open.body,
  };
}
