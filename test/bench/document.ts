import SwaggerParser from "@apidevtools/swagger-parser";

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
