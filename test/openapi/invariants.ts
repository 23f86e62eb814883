const BESIDE_REF = ["ref", "description", "nullable", "readOnly", "writeOnly"];

/** Every way in which an `Api` breaks the promises of its types. */
export function faultsOf(api) {
  const faults = new Set();
  const check = (holds, fault) => holds || faults.add(fault);
  function visit(schema) {
    if (!schema) return;
    if (schema.ref !== undefined) {
      check(Object.hasOwn(api.schemas, schema.ref), "a ref without a schema");
      check(
        Object.keys(schema).every((key) => BESIDE_REF.includes(key)),
        "a keyword beside a ref",
      );
    }
    check(!(schema.variants && schema.type), "a type beside variants");
    check(schema.variants?.length !== 0 && schema.enum?.length !== 0, "an empty choice");
    check(!schema.enum?.includes(null), "null in an enum");
    check((schema.type === "array") === (schema.items !== undefined), "items and type disagree");
    [schema.items, schema.values, ...(schema.variants ?? []), ...Object.values(schema.properties ?? {})].forEach(visit);
  }
  for (const schema of Object.values(api.schemas)) {
    check(schema.ref === undefined, "a shared schema that is a ref");
    visit(schema);
  }
  for (const { path, parameters, body, reply, security } of api.operations) {
    const placeholders = new Set([...path.split("#")[0].matchAll(/\{([^{}]+)\}/g)].map(([, name]) => name));
    const inPath = parameters.filter((parameter) => parameter.in === "path").map(({ name }) => name);
    const inQuery = (name) =>
      path.includes("?") && !inPath.includes(name) && parameters.some((other) => other.name === name);
    check(
      String([...placeholders].filter((name) => !inQuery(name))) === String(inPath),
      "path and parameters disagree",
    );
    check(!body?.mediaType.includes("*"), "a wildcard body");
    check(
      security.flat().every((name) => Object.hasOwn(api.schemes, name)),
      "an unknown scheme",
    );
    for (const holder of [...parameters, body, reply]) visit(holder?.schema);
  }
  return [...faults];
}

/** The same value with every object's keys in reverse order. */
export function reversed(value) {
  if (Array.isArray(value)) return value.map(reversed);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .map(([key, member]) => [key, reversed(member)])
      .reverse(),
  );
}
