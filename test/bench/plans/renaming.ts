// Renames a document's main fields, so that no list of words can find them. Its structure and prose stay.
// The new words must stay out of the product's vocabulary.
const WORDS = new Map(
  Object.entries({
    id: "peg",
    gid: "peg",
    uuid: "stamp",
    number: "ordinal",
    name: "moniker",
    title: "banner",
    state: "footing",
    status: "standing",
  }),
);

export const renamed = (name: string): string => name.replace(/[A-Za-z]+/g, (word) => WORDS.get(word) ?? word);

const mapEntries = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => change(key, value)));

function renamedExample(value) {
  if (Array.isArray(value)) return value.map(renamedExample);
  if (value === null || typeof value !== "object") return value;
  return mapEntries(value, (key, member) => [renamed(key), renamedExample(member)]);
}

/** The document with new names for its properties and parameters, wherever it spells them outside prose. */
export function renamedDocument(node) {
  if (Array.isArray(node)) return node.map(renamedDocument);
  if (node === null || typeof node !== "object") return node;
  const renamedKeys = (object, rename) => mapEntries(object, (key, member) => [rename(key), renamedDocument(member)]);
  return mapEntries(node, (key, member) => {
    if (key === "paths") return [key, renamedKeys(member, renamedRoute)];
    if (key === "properties") return [key, renamedKeys(member, renamed)];
    if (key === "required" && Array.isArray(member)) return [key, member.map(renamed)];
    if (key === "example" || key === "value") return [key, renamedExample(member)];
    if (key === "$ref") return [key, member.replace(/(?<=\/properties\/)[^/]+|%7B.*?%7D/g, renamedPointer)];
    if ((key === "name" && node.in) || key === "propertyName") return [key, renamed(member)];
    // Gitea's `x-go-name` repeats the old name.
    return [key, key === "x-go-name" ? undefined : renamedDocument(member)];
  });
}

const renamedPointer = (part: string): string => encodeURIComponent(renamed(decodeURIComponent(part)));

export const renamedRoute = (route: string): string => route.replace(/\{.*?\}/g, renamed);
