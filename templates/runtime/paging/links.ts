import { type Json, valueAt } from "../../model/json.ts";

/** The next link of a Link header (RFC 8288); null when the header pages but has none, undefined when it does not page. */
export function nextInHeader(header = ""): string | null | undefined {
  let pages = false;
  for (const [, target, attributes] of header.matchAll(/<([^<>]*)>([^<]*)/g)) {
    const [, quoted, plain] = /;\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]+))/i.exec(attributes ?? "") ?? [];
    const relations = (quoted ?? plain ?? "").toLowerCase().split(/\s+/);
    if (relations.includes("next")) return target;
    pages ||= relations.some((relation) => /^(prev|previous|first|last)$/.test(relation));
  }
  return pages ? null : undefined;
}

/** The next link among a body's links, each of which gives its relation and its address. */
export function nextInLinks(json: Json | undefined): string | undefined {
  const member = (value: Json | undefined, ...names: string[]): Json | undefined =>
    names.map((name) => valueAt(value, [name])).find(Boolean);
  const links = [member(json, "links", "_links", "link")].flat();
  const href = member(
    links.find((link) => member(link, "rel", "relation") === "next"),
    "href",
    "url",
    "uri",
  );
  return typeof href === "string" ? href : undefined;
}

const segmentsOf = (path: string): string[] => (path.split(/[?#]/)[0] ?? "").split("/").filter(Boolean);

/** The path that relative links start from: the base URL's own, found by taking the operation's off `url`, then `base`. */
export function linkRoot(url: string, operationPath: string, base: string): string[] {
  const asked = segmentsOf(new URL(url).pathname);
  return [...asked.slice(0, Math.max(0, asked.length - segmentsOf(operationPath).length)), ...segmentsOf(base)];
}

/** Makes a link absolute, if it is one. `from` is the URL of the page that gave it. */
export function resolveLink(link: string, from: string, root?: string[]): string | undefined {
  if (!URL.canParse(link, from)) return undefined;
  const segments = segmentsOf(link);
  if (URL.canParse(link) || link.startsWith("//") || segments.length === 0) return new URL(link, from).href;

  // The link may repeat any part of the root's end. With no root, it can only be a tail of the path just asked for.
  const start = root ?? segmentsOf(new URL(from).pathname);
  const repeats = (at: number): boolean => start.slice(at).every((segment, i) => segment === segments[i]);
  const at = root ? [...root.keys(), root.length].find(repeats) : start.length - segments.length;
  if (at === undefined || at < 0 || !repeats(at)) return new URL(link, from).href;
  return new URL(["", ...start.slice(0, at), link.replace(/^\//, "")].join("/"), from).href;
}
