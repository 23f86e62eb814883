import Ajv from "ajv";
import addFormats from "ajv-formats";

/** Turns OpenAPI 3.0's dialect into JSON Schema, as a reviver of `JSON.parse`. */
function asJsonSchema(key: string, node) {
  if (node === null || typeof node !== "object" || Array.isArray(node) || key === "properties") return node;
  if (node.$ref) return { $ref: node.$ref };
  const { nullable, example, examples, ...schema } = node;
  return nullable === true ? { anyOf: [schema, { type: "null" }] } : schema;
}

/**
 * Checks replies against the document's own text, without the generator's help.
 * Gives a reply's first fault, an empty string if it is valid, and undefined if the document promises no JSON.
 */
export function replyChecker(text: string): (route: string, reply) => string | undefined {
  const { paths, components } = JSON.parse(text, asJsonSchema);
  // Only a pattern with Unicode classes can be trusted to follow the stricter syntax of the `u` flag.
  const regExp = (pattern: string) => new RegExp(pattern, pattern.includes("\\p{") ? "u" : "");
  const options = { strict: false, logger: false, validateSchema: false, inlineRefs: false, code: { regExp } };
  const ajv = addFormats(new Ajv(options));
  ajv.addSchema({ components }, "document");
  return (route, reply) => {
    const [method, path] = route.split(" ");
    const responses = paths[path]?.[method.toLowerCase()].responses ?? {};
    const declared = responses[Object.keys(responses).find((status) => status.startsWith("2"))];
    const { content = {} } = (declared?.$ref ? components.responses[declared.$ref.split("/").at(-1)] : declared) ?? {};
    const schema = content[Object.keys(content).find((type) => type.includes("json"))]?.schema;
    if (!schema) return undefined;
    const valid = ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"document#/')));
    return valid(reply) ? "" : ajv.errorsText(valid.errors.slice(-1));
  };
}
