import { createHash } from "node:crypto";

const VERBS = ["Fix", "Document", "Speed up", "Test", "Simplify", "Restore", "Remove"];
const TOPICS = ["the login redirect", "retries on upload", "the settings page", "cache eviction", "dark mode"];

/**
 * The `index`th copy of an example. What differs between real records differs here too, or a table that states
 * equal columns once would look better than it is.
 */
function varied(value, index: number, key = "") {
  if (Array.isArray(value)) return value.map((item) => varied(item, index, key));
  if (value && typeof value === "object")
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, varied(member, index, name)]));
  if (typeof value === "number") return value + index;
  if (typeof value !== "string" || index === 0) return value;
  if (/title$/.test(key)) return `${VERBS[index % VERBS.length]} ${TOPICS[index % TOPICS.length]}`;
  if (/sha$/.test(key)) return createHash("sha1").update(`${value}${index}`).digest("hex");
  if (/_at$/.test(key)) return new Date(Date.parse(value) - index * 1e8).toISOString().replace(".000", "");
  if (/^(login|name|filename|body|ref|label|head_branch|node_id)$/.test(key)) return `${value}-${index}`;
  return value.replace(/(?<=\/)\d+(?=\/|$)/, (number) => String(Number(number) + index));
}

export const copiesOf = (example, count: number, first = 0) =>
  Array.from({ length: count }, (_, at) => varied(example, first + at));

export function exampleOf(operation) {
  const [status, { content }] = Object.entries(operation.responses)[0];
  return { status: Number(status), value: Object.values(content["application/json"].examples)[0].value };
}
