import SwaggerParser from "@apidevtools/swagger-parser";

/** One request, before any server has given it a shape. */
export interface Request {
  /** `METHOD /path`, as the document has it. */
  operation: string;
  path?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: object;
}

const METHODS = ["get", "post", "put", "patch", "delete"];

/** A document's operations by `METHOD /path`, read without the generator so that tuning it cannot move a baseline. */
export async function operationsOf(spec: string) {
  const { paths } = await SwaggerParser.dereference(spec);
  const entries = Object.entries(paths).flatMap(([path, item]) =>
    METHODS.filter((method) => item[method]).map((method) => [
      `${method.toUpperCase()} ${path}`,
      { ...item[method], parameters: [...(item.parameters ?? []), ...(item[method].parameters ?? [])] },
    ]),
  );
  return new Map(entries);
}

/** Every input side by side, as most servers take them. */
export const flatArguments = ({ path, query, body }: Request): object => ({ ...path, ...query, ...body });

export async function send(origin: string, { operation, path = {}, query = {}, body }: Request) {
  const [method, template] = operation.split(" ");
  const filled = template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(path[name])));
  const reply = await fetch(`${origin}${filled}?${new URLSearchParams(query)}`, { method, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${operation} answered ${reply.status}: ${await reply.text()}`);
  return reply.json();
}
