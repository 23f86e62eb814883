import { expect, test } from "vitest";
import { handleIn } from "../../support/connect.ts";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";
import { lamps } from "../results/stage.ts";
import { CONVENTIONS } from "./conventions.ts";

function operationOf({ inputs, method, place = "query" }) {
  if (!method) return { parameters: Object.entries(inputs).map(([name, schema]) => ({ name, in: place, schema })) };
  return { requestBody: { content: { "application/json": { schema: { type: "object", properties: inputs } } } } };
}

/** One server for the conventions of these names, each with `count` items behind it, and the route of each. */
async function served(names, count) {
  const conventions = names.map((name) => CONVENTIONS[name]);
  const api = await loopback(({ path, headers, query, text, json }) => {
    const { answer, falls } = conventions[Number(/\d+/.exec(path))];
    const given = { ...headers, ...Object.fromEntries(query), ...(text && json()) };
    return answer(given, falls ? lamps(count).reverse() : lamps(count), api.url + path);
  });
  const routes = conventions.map(({ method }, at) => (method ? `POST /s${at}/lamps/search` : `GET /s${at}/lamps`));
  const paths = conventions.map((each, at) => [
    routes[at].split(" ")[1],
    { [each.method ?? "get"]: operationOf(each) },
  ]);
  const server = await serve({
    document: documentWith(Object.fromEntries(paths)),
    options: { layout: "domain" },
    env: { TEST_BASE_URL: api.url },
  });
  const counted = async (route, inputs = {}) => {
    const code = `return JSON.stringify(await api("${route}", ${JSON.stringify(inputs)})).split("lamp-").length - 1`;
    return (await server.call("test_run", { code })).text;
  };
  return { ...server, routes, counted };
}

test("a program and a filter reach all of 230 items, or say that there may be more", { timeout: 60_000 }, async () => {
  const names = Object.keys(CONVENTIONS);
  const { run, routes, counted } = await served(names, 230);
  for (const [at, name] of names.entries()) {
    const { unknown, falls } = CONVENTIONS[name];
    let found = await run(routes[at], { where: { name: falls ? "lamp-1" : "lamp-230" } });
    while (handleIn(found, "cursor")) found = await run(routes[at], { cursor: handleIn(found, "cursor") });
    expect(found.text, name).toMatch(unknown ? "may have more" : /(1 match|No more matches) in all 230\./);
    expect(await counted(routes[at]), name).toMatch(unknown ? "may have more" : /^230$/);
  }
});

test.each([15, 20])("a complete list of %i items reaches a program", async (count) => {
  const names = ["an ignored page", "an ignored page and a heeded size", "a limit alone", "pageToken", "a text offset"];
  const { routes, counted } = await served(names, count);
  for (const route of routes) expect(await counted(route), route).toBe(`${count}`);
});

test("in a program, limit counts items whatever the size of a page", async () => {
  const { routes, counted } = await served(["page and a Link header"], 230);
  expect(await counted(routes[0], { per_page: 5 })).toBe("230");
  expect(await counted(routes[0], { per_page: 5, limit: 12 })).toBe("12");
  expect(await counted(routes[0], { per_page: 100, limit: 3 })).toBe("3");
  expect(await counted(routes[0], { per_page: 100, limit: 1000 })).toBe("230");
  expect(await counted(routes[0], { per_page: 5, page: 2, limit: 12 })).toBe("5");
});
