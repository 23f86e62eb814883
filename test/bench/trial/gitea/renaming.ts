// The private API's words. Each pair is swapped, so one function translates both ways, text that a model writes comes
// back as written, and Gitea's own names do not work.
import pluralize from "pluralize";

/** Renamed everywhere. */
const NOUNS = {
  gitea: "quillon",
  gogs: "fernway",
  git: "vcs",
  repo: "depot",
  repository: "storehouse",
  issue: "ticket",
  pull: "amendment",
  label: "sticker",
  milestone: "goal",
  comment: "remark",
  branch: "lane",
  commit: "changeset",
  release: "edition",
  user: "persona",
  org: "guild",
  organization: "fellowship",
  owner: "holder",
  assignee: "caretaker",
  collaborator: "partner",
  topic: "theme",
  fork: "offshoot",
  login: "moniker",
  title: "headline",
  state: "phase",
};

/** Renamed only in names, since prose uses them in other senses too. */
const FIELDS = { number: "serial", index: "seq", body: "wording", sha: "digest", color: "tint" };

function swapper(pairs: Record<string, string>): (text: string) => string {
  const all = Object.entries(pairs).flatMap((pair) => [pair.map((word) => pluralize(word)), pair]);
  const swaps = new Map(all.flatMap((pair) => [pair, pair.toReversed()]));
  return (text) =>
    text.replace(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g, (word) => {
      const other = swaps.get(word.toLowerCase());
      if (!other) return word;
      if (word === word.toUpperCase()) return other.toUpperCase();
      return /^[A-Z]/.test(word) ? other[0].toUpperCase() + other.slice(1) : other;
    });
}

export interface Renaming {
  prose(text: string): string;
  name(text: string): string;
}

export const UNCHANGED: Renaming = { prose: (text) => text, name: (text) => text };
export const PRIVATE: Renaming = { prose: swapper(NOUNS), name: swapper({ ...NOUNS, ...FIELDS }) };

/** An article must fit the noun that now follows it. */
export const fluent = (text: string): string =>
  text
    .replace(/\b(a)n (?=ticket|guild|fellowship|holder|caretaker)/gi, "$1 ")
    .replace(/\b(a) (?=amendment|edition|offshoot)/gi, "$1n ");

const mapEntries = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => change(key, value)));

/** A request's or reply's JSON. A file's base64 stays as it is. */
export function renamedJson(value, renaming: Renaming, key = "") {
  if (typeof value === "string") return key === "content" ? value : renaming.prose(value);
  if (Array.isArray(value)) return value.map((item) => renamedJson(item, renaming));
  if (value === null || typeof value !== "object") return value;
  return mapEntries(value, (name, member) => [renaming.name(name), renamedJson(member, renaming, name)]);
}

/** A path with its query. */
export function renamedUrl(url: string, { prose, name }: Renaming): string {
  const [path, query] = url.split(/\?(.*)/);
  const pairs = [...new URLSearchParams(query)].map(([key, value]) => [name(key), prose(value)]);
  return prose(path) + (query ? `?${new URLSearchParams(pairs)}` : "");
}

const KEYED_BY_NAME = ["properties", "definitions", "responses", "headers"];
const NAMES = ["name", "required", "$ref", "operationId"];
const PROSE = ["description", "summary", "title"];
const VALUES = ["enum", "default", "example", "tags"];

/** The Swagger document of the private API. */
export function privateDocument(node, key = "") {
  if (Array.isArray(node)) return node.map((item) => privateDocument(item, key));
  if (typeof node === "string") {
    if (NAMES.includes(key)) return PRIVATE.name(node);
    if (PROSE.includes(key))
      return fluent(PRIVATE.prose(node)).replace(/`\w+`/g, (quoted) => PRIVATE.name(PRIVATE.prose(quoted)));
    return VALUES.includes(key) ? PRIVATE.prose(node) : node;
  }
  if (node === null || typeof node !== "object") return node;
  const route = (path: string) =>
    path.replace(/\{.*?\}|[^{]+/g, (part) => (part[0] === "{" ? PRIVATE.name(part) : PRIVATE.prose(part)));
  if (key === "paths") return mapEntries(node, (path, item) => [route(path), privateDocument(item)]);
  if (KEYED_BY_NAME.includes(key))
    return mapEntries(node, (name, member) => [PRIVATE.name(name), privateDocument(member)]);
  // The `x-go-` members name Gitea's source.
  return mapEntries(node, (name, member) => [
    name,
    name.startsWith("x-go-") ? undefined : privateDocument(member, name),
  ]);
}
