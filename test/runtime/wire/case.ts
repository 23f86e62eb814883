import { documentWith } from "../../support/server.ts";

export const text = { type: "string" };
export const whole = { type: "integer" };
export const listOf = (items) => ({ type: "array", items });
export const object = (properties, required = undefined) => ({ type: "object", properties, required });
export const takes = (schema, type = "application/json") => ({ requestBody: { content: { [type]: { schema } } } });
export const gives = (schema, type = "application/json") => ({
  responses: { 200: { content: { [type]: { schema } } } },
});

/** `asks({"query q": text})`, with more of the parameter beside its schema as `[text, {explode: false}]`. */
export const asks = (inputs) => ({
  parameters: Object.entries(inputs).map(([key, given]) => {
    const [[place, name], [schema, more]] = [key.split(" "), [given].flat()];
    return { name, in: place, required: place === "path", schema, ...more };
  }),
});

/** A case in the format that `npm run cases` reads. Unless it says otherwise, one request goes to its path and succeeds. */
export function given(id, key, { operation = {}, item, paths, root, params = {}, credentials, upstream, ...want }) {
  const [method, path] = key.split(" ");
  const all = { ...paths, [path]: { ...item, [method.toLowerCase()]: operation } };
  return {
    id,
    spec: documentWith(all, { servers: [{ url: "http://mock.invalid" }], ...root }),
    credentials,
    call: { operation: key, params },
    upstream: upstream ?? { body: { ticket: "t-204" } },
    expect: { method, path, is_error: false, result_includes: ["t-204"], ...want },
  };
}

export const refused = (word) => ({ method: undefined, is_error: true, result_includes: [word] });
