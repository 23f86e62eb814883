import fc from "fast-check";
import { expect, test } from "vitest";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";

const NAMES = ["ids", "state", "limit", "where", "fields", "detail_level", "confirm", "undo", "cursor", "Expect"];
const SCHEMAS = {
  text: { type: "string" },
  nullable: { type: "string", nullable: true },
  readOnly: { type: "string", readOnly: true },
  number: { type: "integer" },
  list: { type: "array", items: { type: "string", nullable: true } },
  object: { type: "object", properties: { a: { type: "string" } } },
};
const BODIES = ["application/json", "application/x-www-form-urlencoded", "multipart/form-data"];

/** A value of a kind, around a number that no other input holds. */
const valuesOf = (kind, mark) =>
  ({
    number: [mark, mark, mark, null],
    list: [[`v${mark}`], [`v${mark}`, `w${mark}`], [], [`v${mark}`, null], null],
    object: [{ a: `v${mark}` }, { a: `v${mark}`, b: `w${mark}` }, {}, { a: null }, null],
  })[kind] ?? [`v${mark}`, `v${mark}`, `v${mark}`, null];

const input = fc.record({
  name: fc.constantFrom(...NAMES),
  place: fc.constantFrom("query", "header", "cookie", "body", "body"),
  kind: fc.constantFrom(...Object.keys(SCHEMAS)),
  explode: fc.boolean(),
});
const operation = fc.record({
  inputs: fc.uniqueArray(input, { minLength: 1, maxLength: 6, selector: ({ name, place }) => `${place}.${name}` }),
  body: fc.constantFrom(...BODIES),
});
const choice = fc.record({ input: fc.nat(), value: fc.nat(), qualified: fc.boolean(), atTop: fc.boolean() });

function described({ inputs, body }) {
  const inBody = inputs.filter(({ place }) => place === "body").map(({ name, kind }) => [name, SCHEMAS[kind]]);
  const properties = { filler: SCHEMAS.text, ...Object.fromEntries(inBody) };
  return {
    parameters: inputs
      .filter(({ place }) => place !== "body")
      .map(({ name, place, kind, explode }) => ({ name, in: place, explode, schema: SCHEMAS[kind] })),
    requestBody: { content: { [body]: { schema: { type: "object", properties } } } },
  };
}

/** What must be found in a request that carries the value: its marks, and a JSON spelling of whatever has none. */
const tracesOf = (value) => JSON.stringify(value).match(/[vw]?\d{6}|null|\[\]|\{\}/g);

test.each(["domain", "flat"])(
  "in the %s layout, every input of a write arrives, or nothing is sent",
  async (layout) => {
    const operations = fc.sample(operation, { seed: 11, numRuns: 40 });
    const paths = Object.fromEntries(operations.map((each, at) => [`/things${at}`, { patch: described(each) }]));
    const api = await loopback();
    const { run } = await serve({
      document: documentWith(paths),
      options: { layout },
      env: { TEST_BASE_URL: api.url, TEST_CONFIRM: "none" },
    });
    const outcomes = { sent: 0, refused: 0 };

    const arrivesOrIsRefused = async (at, choices) => {
      const { inputs, body } = operations[at];
      const [params, top] = [{}, {}];
      for (const [index, { input, value, qualified, atTop }] of choices.entries()) {
        const { name, place, kind } = inputs[input % inputs.length];
        // For a parameter, null means "not given", and a form spells it as the empty text.
        const values = valuesOf(kind, 700_001 + index).filter((each) =>
          place === "body"
            ? each !== null || kind !== "nullable" || body === BODIES[0]
            : each !== null && each.a !== null,
        );
        const key = qualified ? `${place}.${name}` : name;
        if (!(key in top || key in params)) (atTop ? top : params)[key] = values[value % values.length];
      }
      api.requests.length = 0;
      const { isError } = await run(`PATCH /things${at}`, params, top);
      outcomes[isError ? "refused" : "sent"]++;
      expect(api.requests).toHaveLength(isError ? 0 : 1);
      for (const { url, headers, text } of api.requests) {
        const wire = [url, ...Object.values(headers), text].join("\n").replace(/%[0-7][\dA-F]/g, decodeURIComponent);
        for (const trace of [...Object.values(params), ...Object.values(top)].flatMap(tracesOf))
          expect(wire).toContain(trace);
      }
    };
    const calls = [fc.nat(operations.length - 1), fc.array(choice, { minLength: 1, maxLength: 3 })];
    await fc.assert(fc.asyncProperty(...calls, arrivesOrIsRefused), {
      seed: 11,
      numRuns: 500,
    });
    expect(Math.min(outcomes.sent, outcomes.refused)).toBeGreaterThan(100);
  },
);
