import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { check, generate } from "../../generator/generate.ts";
import { folderWith } from "../support/folder.ts";

const json = (schema) => ({ content: { "application/json": { schema } } });
export const replies = (schema) => ({ 200: { description: "Done", ...json(schema) } });
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const id = () => [{ name: "id", in: "path", required: true, schema: { type: "integer" } }];

/** A small document that each test may change at will. */
export const shop = () => ({
  openapi: "3.0.3",
  info: { title: "Shop", version: "1" },
  servers: [{ url: "https://shop.test/v1" }],
  security: [{ key: [] }],
  paths: {
    "/orders": {
      get: {
        tags: ["orders"],
        parameters: [{ name: "state", in: "query", schema: { type: "string", enum: ["open", "paid"] } }],
        responses: replies({ type: "array", items: ref("Order") }),
      },
      post: {
        tags: ["orders"],
        requestBody: { required: true, ...json(ref("Order")) },
        responses: replies(ref("Order")),
      },
    },
    "/orders/{id}": {
      get: { tags: ["orders"], parameters: id(), responses: replies(ref("Order")) },
      delete: { tags: ["orders"], parameters: id(), responses: { 204: { description: "Gone" } } },
    },
    "/users": { get: { tags: ["users"], responses: replies({ type: "array", items: ref("Address") }) } },
  },
  components: {
    securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Key" } },
    schemas: {
      Order: {
        type: "object",
        properties: {
          id: { type: "integer", readOnly: true },
          title: { type: "string" },
          body_markdown: { type: "string" },
          stops: { type: "array", items: ref("Address") },
        },
      },
      Address: {
        type: "object",
        properties: { city: { type: "string" }, floor: { type: "integer" }, next: ref("Address") },
      },
    },
  },
});

/** The text of every file under a folder, by path. */
export const snapshot = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => [relative(folder, file).replaceAll("\\", "/"), readFileSync(file, "utf8")]),
  );

/** A document with its annotations, and the folder of its server. `save` writes what the test has changed. */
export function workspace(
  document = shop(),
  annotations = { tools: { orders: { operations: "/orders**" }, users: { operations: "/users" } } },
) {
  const root = folderWith();
  const [spec, out] = [join(root, "shop.openapi.json"), join(root, "server")];
  const save = () => {
    writeFileSync(spec, JSON.stringify(document));
    writeFileSync(join(root, "shop.mcp.yaml"), JSON.stringify(annotations, null, 2));
    return { spec, out };
  };
  return {
    ...{ root, out, document, annotations, save },
    generate: (options) => generate({ ...save(), build: false, ...options }),
    check: (options) => check({ ...save(), ...options }),
    read: (path) => readFileSync(join(out, path), "utf8"),
    write: (path, text) => writeFileSync(join(out, path), text),
  };
}
