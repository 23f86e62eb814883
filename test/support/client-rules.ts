const FORBIDDEN = ["$ref", "oneOf", "anyOf", "allOf", "default", "pattern", "propertyNames", "$schema"];

/** How a tool list breaks the rules that MCP clients and model APIs impose. Empty when it suits them all. */
export function brokenClientRules(tools, instructions = "") {
  const faults = instructions.length > 2000 ? ["the instructions are too long"] : [];
  if (new Set(tools.map(({ name }) => name)).size < tools.length) faults.push("two tools share a name");
  for (const { name, title, description, inputSchema, annotations, outputSchema } of tools) {
    const hints = ["readOnlyHint", "destructiveHint", "openWorldHint"];
    const rules = {
      name: /^[a-z][a-z0-9_]{0,39}$/.test(name),
      "title and hints": !!title && hints.every((hint) => typeof annotations?.[hint] === "boolean"),
      description: description.length > 0 && description.length <= 1024,
      root: inputSchema.type === "object" && !outputSchema,
      "schema size": Buffer.byteLength(JSON.stringify(inputSchema)) < 5000,
    };
    const broken = Object.keys(rules).filter((rule) => !rules[rule]);
    faults.push(...[...broken, ...schemaFaults(inputSchema)].map((fault) => `${name}: ${fault}`));
  }
  return faults;
}

function schemaFaults(node) {
  const { type, items, properties = {}, additionalProperties } = node;
  const children = [items, additionalProperties, ...Object.values(properties)].filter(
    (child) => typeof child === "object",
  );
  return [
    ...FORBIDDEN.filter((key) => key in node),
    ...Object.keys(properties).filter((name) => !/^[a-zA-Z0-9_-]{1,64}$/.test(name)),
    typeof type !== "string" && "a node without one type",
    type === "array" && !items && "an array without items",
    type === "object" && !node.properties && !additionalProperties && "a free-form object that is not marked",
    node.enum?.some((value) => typeof value !== "string") && "an enum that is not of strings",
    ...children.flatMap(schemaFaults),
  ].filter(Boolean);
}
