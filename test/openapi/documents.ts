import { join } from "node:path";
import { expect } from "vitest";
import { Problem } from "../../generator/base/problem.ts";
import { readApi } from "../../generator/openapi/read.ts";
import { folderWith } from "../support/folder.ts";
import { faultsOf } from "./invariants.ts";

export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const json = (schema) => ({ content: { "application/json": { schema } } });

export const documentWith = (members = {}) => ({
  ...(members.swagger ? {} : { openapi: "3.1.0" }),
  info: { title: "Depot", version: "1" },
  paths: { "/lamps": { get: {} } },
  ...members,
});

export const posting = (schema, schemas = {}) =>
  documentWith({ paths: { "/lamps": { post: { requestBody: json(schema) } } }, components: { schemas } });

/** Reads a document given as an object, text or bytes, with any other files beside it. */
export async function read(content, others = {}) {
  const { api, warnings } = await readApi(join(folderWith({ "api.yaml": content, ...others }), "api.yaml"));
  expect(faultsOf(api)).toEqual([]);
  return { api, warnings, codes: warnings.map(({ code }) => code), operation: api.operations[0] };
}

export const readOperation = (operation, members = {}, path = "/lamps") =>
  read(documentWith({ paths: { [path]: { post: operation } }, ...members }));

export async function readSchema(schema, schemas) {
  const result = await read(posting(schema, schemas));
  return { ...result, schema: result.operation.body.schema, shared: result.api.schemas };
}

export async function refusalOf(reading) {
  const error = await reading.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Problem);
  return error.message;
}
