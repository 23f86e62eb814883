import { describe, expect, test } from "vitest";
import { describe as show } from "../../generator/base/problem.ts";
import { replies, shop, snapshot, workspace } from "./shop.ts";

const label = (change) => `${change.breaking ? "breaking" : change.blocking ? "blocking" : "note"} ${show(change)}`;
const labels = ({ changes }) => changes.filter(({ code }) => code !== "tokens").map(label);
const names = ({ actions }) => actions.map(({ tool, action }) => `${tool} ${action}`);

async function changesAfter(edit, annotations = undefined, document = shop()) {
  const space = workspace(document, annotations);
  await space.generate();
  edit(document, annotations);
  return labels(await space.check());
}

const respell = (document, spell) => {
  document.paths = Object.fromEntries(Object.entries(document.paths).map(([path, item]) => [spell(path), item]));
};
const address = (document) => document.components.schemas.Address;
const state = (document) => document.paths["/orders"].get.parameters[0];
const listing = (action) => ({ tools: { orders: { actions: { list: { operation: "GET /orders", ...action } } } } });

test("inputs are compared at any depth, through a recursive schema", async () => {
  const found = await changesAfter((document) => {
    state(document).schema.enum = ["open", "held"];
    state(document).required = true;
    address(document).properties.floor.type = "number";
    address(document).properties.city.type = "boolean";
    address(document).properties.zip = { type: "string" };
    delete document.components.schemas.Order.properties.title;
  });
  expect(found).toEqual([
    "breaking orders.create: input title was removed",
    "breaking orders.create: input stops[].city changed from string to boolean",
    "breaking orders.list: input state is now required",
    "breaking orders.list: input state no longer takes paid",
    "note orders.create: input stops[].zip is new",
    "note orders.create: input stops[].floor changed from integer to number",
    "note orders.list: input state also takes held",
  ]);
});

test("a new enum and a new required member break calls, and prose does not", async () => {
  const found = await changesAfter((document) => {
    Object.assign(address(document).properties, { zip: { type: "string" }, city: { type: "string", enum: ["Oslo"] } });
    address(document).required = ["zip"];
    state(document).description = "Reworded";
  });
  expect(found).toEqual([
    "breaking orders.create: input stops[].zip is new and required",
    "breaking orders.create: input stops[].city now takes only Oslo",
  ]);
});

test("an input called __proto__ is remembered like any other", async () => {
  const document = shop();
  state(document).name = "__proto__";
  const found = await changesAfter(() => delete document.paths["/orders"].get.parameters, undefined, document);
  expect(found).toEqual(["breaking orders.list: input __proto__ was removed"]);
});

test("a breaking change writes nothing until it is accepted", async () => {
  const space = workspace();
  await space.generate();
  const before = snapshot(space.out);
  delete space.document.paths["/users"];
  expect((await space.generate()).blockers.map(show)).toEqual([
    "users.list: removed from shop_manage_users (GET /users)",
  ]);
  expect(snapshot(space.out)).toEqual(before);
  expect(await space.generate({ accept: true })).toMatchObject({
    blockers: [],
    files: { orphaned: ["plan/tools/users.json", "tools/users.md"] },
  });
  expect(snapshot(space.out)).not.toHaveProperty(["plan/tools/users.json"]);
  expect((await space.check()).fresh).toBe(true);
});

describe("where secrets go", () => {
  test("origin, placement and an operation's own server", async () => {
    const found = await changesAfter((document) => {
      document.servers[0].url = "https://other.test/v1";
      document.components.securitySchemes.key.in = "query";
      document.paths["/users"].get.servers = [{ url: "https://third.test" }];
    });
    expect(found).toEqual([
      "blocking Secrets go elsewhere: the placement of key changed from header x-key to query X-Key",
      "blocking Secrets go elsewhere: the server's origin changed from https://shop.test to https://other.test",
      "blocking Secrets go elsewhere: the credential for https://third.test is now key",
      "blocking The URL of 1 operation changed: https://shop.test/v1/users is now https://third.test/users",
    ]);
  });

  test("the token URL", async () => {
    const document = shop();
    const flow = { tokenUrl: "https://shop.test/token", scopes: {} };
    document.components.securitySchemes.key = { type: "oauth2", flows: { clientCredentials: flow } };
    expect(
      await changesAfter(() => Object.assign(flow, { tokenUrl: "https://other.test/t" }), undefined, document),
    ).toEqual([
      "blocking Secrets go elsewhere: the token URL of key changed from POST https://shop.test/token to POST https://other.test/t",
    ]);
  });
});

test("a dropped risk blocks, and a column whose field has gone is told", async () => {
  const found = await changesAfter(
    (document, annotations) => {
      annotations.tools.orders.actions.delete = { operation: "DELETE /orders/{id}", risk: "write" };
      document.paths["/orders"].get.responses = replies({
        type: "array",
        items: { properties: { id: { type: "integer" } } },
      });
    },
    listing({ columns: { id: "id", name: "title" } }),
  );
  expect(found).toEqual([
    "blocking orders.delete: risk dropped from destructive to write",
    "note orders.list: the field of column name has gone from the reply",
  ]);
});

test("a dearer projection stops generating and checking, and names the column", async () => {
  const space = workspace(shop(), listing({ columns: { id: "id", title: "title" } }));
  await space.generate();
  space.annotations.tools.orders.actions.list.columns.start = "body_markdown[:500]";
  for (const run of [await space.generate(), await space.check()])
    expect(run.blockers).toMatchObject([{ code: "dearer-result", message: expect.stringContaining("column start") }]);
  await space.generate({ accept: true });
  expect((await space.check()).fresh).toBe(true);
});

describe("pins", () => {
  test("survive new tags, a renamed path parameter and a prefix that moves into the paths", async () => {
    const space = workspace();
    const first = await space.generate();
    delete space.annotations.tools;
    const { document } = space;
    document.servers[0].url = "https://shop.test";
    respell(document, (path) => `/v1${path.replace("{id}", "{number}")}`);
    for (const operation of Object.values(document.paths).flatMap(Object.values)) {
      operation.tags = ["everything"];
      if (operation.parameters?.[0].in === "path") operation.parameters[0].name = "number";
    }
    const second = await space.check();
    expect(names(second)).toEqual(names(first));
    expect(second.blockers.map(({ code }) => code).sort()).toEqual([
      "input-removed",
      "input-removed",
      "input-required",
      "input-required",
    ]);
  });

  test("survive another prefix, whose new URLs are caught", async () => {
    expect(await changesAfter((document) => respell(document, (path) => `/beta${path}`))).toEqual([
      "blocking The URL of 5 operations changed: https://shop.test/v1/orders is now https://shop.test/v1/beta/orders",
    ]);
  });

  test("give way to another --max-tools, as a breaking change", async () => {
    const space = workspace();
    await space.generate();
    delete space.annotations.tools;
    expect((await space.check()).tools.filter(({ actions }) => actions > 0)).toHaveLength(2);
    const regrouped = await space.generate({ maxTools: 1 });
    expect(regrouped.tools.filter(({ actions }) => actions > 0)).toHaveLength(1);
    expect(regrouped.blockers[0]).toMatchObject({ breaking: true, message: expect.stringContaining("it is now") });
  });

  test("an annotation that names a vanished operation is told its successor", async () => {
    const space = workspace(shop(), listing());
    await space.generate();
    respell(space.document, (path) => path.replace("orders", "purchases"));
    space.document.paths["/borders"] = { get: { responses: replies({}) } };
    await expect(space.generate()).rejects.toThrow(/shop\.mcp\.yaml:\d+: .*GET \/purchases/);
  });
});

test("an annotation that offers less than the automatic action is pointed out, once", async () => {
  const open = { operation: "GET /orders", send: { state: "'open'" } };
  const space = workspace(shop(), { tools: { orders: { actions: { open } } } });
  expect((await space.generate()).warnings).toMatchObject([{ message: expect.stringContaining("which took state") }]);
  expect((await space.generate()).warnings).toEqual([]);
});
