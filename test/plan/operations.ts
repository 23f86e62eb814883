/** An operation from "METHOD /path [operationId] [@tag]". */
export function operation(line, more = {}) {
  const [method, path, ...rest] = line.split(" ");
  const tags = rest.filter((word) => word.startsWith("@")).map((tag) => tag.slice(1));
  const id = rest.find((word) => !word.startsWith("@"));
  return { method, path, id, tags, parameters: [], security: [], reply: { status: 200 }, ...more };
}

export const apiOf = (operations) => ({ title: "", version: "1", schemes: {}, tags: {}, schemas: {}, operations });

/** The five plain operations of a collection. */
export const crud = (path, tag = "") =>
  [`GET ${path}`, `POST ${path}`, `GET ${path}/{id}`, `PATCH ${path}/{id}`, `DELETE ${path}/{id}`].map((line) =>
    tag ? `${line} @${tag}` : line,
  );
