import { describe, expect, test } from "vitest";
import { countTokens } from "../../generator/plan/definitions/tokens.ts";
import { isObject } from "../../templates/model/json.ts";
import { inputsOf } from "../../templates/model/plan/inputs.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import { planInMemory } from "../../templates/model/plan/plan.ts";
import { sampleArguments, sampleReply } from "../../templates/runtime/mock/sample.ts";
import { brokenClientRules } from "../support/client-rules.ts";
import { folderWith } from "../support/folder.ts";
import { serve } from "../support/server.ts";
import { standIn } from "./stand-in.ts";

const fullOf = async ({ run }, key, params = {}) =>
  JSON.parse((await run(key, { ...params, detail_level: "full" })).content.find(({ text }) => /^[[{]/.test(text)).text);

/** By action, values that name records of the mock data. They replace sampled ones of the same name, at any depth. */
const REAL_VALUES = {
  async devto(server) {
    const first = async (key, params = {}) => (await fullOf(server, key, params))[0];
    const { id, slug, user } = await first("articles.list_mine");
    const [org, trend] = [await first("community.orgs"), await first("community.trends")];
    const ids = {
      comment: (await first("articles.comments", { id })).id_code,
      org: org.id,
      concept: (await first("community.concepts")).id,
      transcript: (await first("community.transcripts")).id,
      page: (await first("community.pages")).id,
    };
    return (key) => ({
      id: Object.entries(ids).find(([noun]) => new RegExp(`[._]${noun}(_|$)`).test(key))?.[1] ?? id,
      username: key.includes("org") ? org.slug : user.username,
      slug,
      id_or_slug: trend.slug,
      trend_id_or_slug: trend.slug,
    });
  },
  async flipkart(server) {
    const { shipments } = await fullOf(server, "shipments.search", { state: "APPROVED", limit: 28 });
    const { returnId } = (await fullOf(server, "returns.list", { source: "customer_return" })).returnItems[0];
    const { listing_id: _, ...mug } = (await fullOf(server, "inventory.get_details", { skus: ["MUG-BLUE"] })).available[
      "MUG-BLUE"
    ];
    return (key) => {
      const { shipmentId, locationId } = key.startsWith("shipments") ? shipments.pop() : {};
      const byId = {
        shipmentId,
        locationId,
        shipmentIds: [shipmentId],
        shipment_ids: [shipmentId],
        returnId,
        returnIds: [returnId],
      };
      const body = { [key.endsWith("create_listing") ? "MUG-RED" : "MUG-BLUE"]: mug };
      return { ...byId, body, sku: "MUG-BLUE", skus: ["MUG-BLUE"], id: "CMP7K2Q9XA", report_id: "rpt-70412" };
    };
  },
};

function replaced(value, real) {
  if (Array.isArray(value)) return value.map((item) => replaced(item, real));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, real[key] ?? replaced(child, real)]));
}

async function failuresOfAll(server, realValues, before = async (_key, _params) => {}) {
  const source = planInMemory(server.plan);
  const keys = Object.entries(server.plan.actions).flatMap(([domain, actions]) =>
    Object.keys(actions).map((name) => [domain, name]),
  );
  const failures = [];
  // What deletes goes last, so that the others still find their records.
  for (const [domain, name] of keys.sort(([, a], [, b]) => Number(/^delete/.test(a)) - Number(/^delete/.test(b)))) {
    const key = `${domain}.${name}`;
    const params = replaced(
      sampleArguments(inputsOf(source.actions(domain)[name], source.schema), source.schema),
      realValues(key),
    );
    await before(key, params);
    const { isError, text } = await server.run(key, params);
    if (isError) failures.push(`${key}: ${text}`);
  }
  return failures;
}

describe.each(["devto", "flipkart"])("%s", (name) => {
  const document = `specs/${name}.openapi.yaml`;
  const settings = () => ({
    [`${name.toUpperCase()}_CONFIRM`]: "none",
    [`${name.toUpperCase()}_DOWNLOAD_DIR`]: folderWith(),
  });

  test("fits 750 tokens and every client's rules", async () => {
    const { client } = await serve({ document });
    const { tools } = await client.listTools();
    const read = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    expect(countTokens(JSON.stringify(read)) + countTokens(client.getInstructions() ?? "")).toBeLessThanOrEqual(750);
    expect(brokenClientRules(tools)).toEqual([]);
  });

  test("every action answers in mock mode", async () => {
    const server = await serve({ document, env: settings() });
    expect(await failuresOfAll(server, await REAL_VALUES[name](server))).toEqual([]);
  });

  test("every action sends what the document asks for, and every operation is reached", async () => {
    const mock = await serve({ document });
    const source = planInMemory(mock.plan);
    const steps = Object.values(mock.plan.actions).flatMap((actions) =>
      Object.values(actions).flatMap(({ steps }) => steps),
    );
    const reached = new Set();
    let lookups = {};
    const server = await standIn(
      name,
      (operation, { query }) => {
        reached.add(operation);
        const step = steps.find((each) => operationKey(each.operation) === operation);
        if (Number(query.get("page")) > 1) return { body: [] };
        if (!/json/.test(step.operation.reply.mediaType))
          return { headers: { "content-type": "application/pdf" }, body: "%PDF-1.4" };
        return { body: lookups[operation] ?? (step.failed ? {} : sampleReply(step, source)) };
      },
      settings(),
    );
    const borrowLookups = async (_key, { shipment_ids, sku }) => {
      lookups = {
        "GET /sellers/v3/shipments": shipment_ids && (await fullOf(mock, "shipments.inspect", { shipment_ids })),
        "GET /sellers/listings/v3/{skuIds}": sku && (await fullOf(mock, "inventory.get_details", { skus: [sku] })),
      };
    };
    expect(await failuresOfAll(server, await REAL_VALUES[name](mock), borrowLookups)).toEqual([]);
    expect(reached.size).toBeGreaterThanOrEqual({ devto: 55, flipkart: 44 }[name]);
  });
});
