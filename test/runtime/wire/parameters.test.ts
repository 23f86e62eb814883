import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseJson } from "../../../templates/model/json.ts";
import { connect, requestOf } from "./connect.ts";

const send = (place, encoding, value, path = place === "path" ? "/x/{c}" : "/x") =>
  requestOf({ path, parameters: [{ name: "c", in: place, schema: {}, ...encoding }] }, { [place]: { c: value } });

describe("styles", () => {
  test.each([
    ["path", "simple", false, "/a", "/a,b", "/R,1,G,2"],
    ["path", "simple", true, "/a", "/a,b", "/R=1,G=2"],
    ["path", "label", false, "/.a", "/.a,b", "/.R,1,G,2"],
    ["path", "label", true, "/.a", "/.a.b", "/.R=1.G=2"],
    ["path", "matrix", false, "/;c=a", "/;c=a,b", "/;c=R,1,G,2"],
    ["path", "matrix", true, "/;c=a", "/;c=a;c=b", "/;R=1;G=2"],
    ["path", "pipeDelimited", false, "/a", "/a%7Cb", "/R%7C1%7CG%7C2"],
    ["query", undefined, undefined, "?c=a", "?c=a&c=b", "?R=1&G=2"],
    ["query", "form", false, "?c=a", "?c=a,b", "?c=R,1,G,2"],
    ["query", "spaceDelimited", undefined, "?c=a", "?c=a%20b", "?c=R%201%20G%202"],
    ["query", "pipeDelimited", undefined, "?c=a", "?c=a%7Cb", "?c=R%7C1%7CG%7C2"],
    ["query", "pipeDelimited", true, "?c=a", "?c=a&c=b", "?R=1&G=2"],
    ["query", "tabDelimited", false, "?c=a", "?c=a%09b", "?c=R%091%09G%092"],
    ["query", "deepObject", true, "?c=a", "?c%5B%5D=a&c%5B%5D=b", "?c%5BR%5D=1&c%5BG%5D=2"],
  ])("%s %s, explode %s", async (place, style, explode, ...want) => {
    const requests = await Promise.all(
      ["a", ["a", "b"], { R: 1, G: 2 }].map((v) => send(place, { style, explode }, v)),
    );
    expect(requests.map(({ target }) => target.slice(2))).toEqual(want);
  });

  test.each([
    [{}, null, ""],
    [{ explode: false }, [], ""],
    [{}, "", "?c="],
    [{}, [false, null, 0], "?c=false&c=0"],
    [{}, parseJson("9007199254740993"), "?c=9007199254740993"],
    [{}, [{ a: 1 }], "?c=%7B%22a%22%3A1%7D"],
    [{ mediaType: "application/json" }, ["a"], "?c=%5B%22a%22%5D"],
    [{ allowReserved: true }, "a/b:c?%2F&d+#%", "?c=a/b:c?%2F%26d%2B%23%25"],
    [{ style: "deepObject" }, { a: [{ b: 1 }], n: null }, "?c%5Ba%5D%5B0%5D%5Bb%5D=1"],
  ])("a query value %j %j", async (encoding, value, want) => {
    expect((await send("query", encoding, value)).target).toBe(`/x${want}`);
  });
});

describe("whatever a value holds, the receiver reads it back", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(..."a./\\?#&=+%,;| 2e'") }));
  const texts = fc.array(text, { minLength: 1, maxLength: 3 });
  const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 6570, numRuns: 200 });
  const decodeAll = (joined, delimiter) => joined.split(delimiter).map(decodeURIComponent);

  test("in a query", () =>
    holds(text, texts, fc.boolean(), async (name, items, explode) => {
      const parameters = [{ name, in: "query", explode, schema: {} }];
      const url = new URL((await requestOf({ parameters }, { query: { [name]: items } })).url);
      expect([...new Set(url.searchParams.keys())]).toEqual([name]);
      expect(explode ? url.searchParams.getAll(name) : decodeAll(url.search.split("=")[1], ",")).toEqual(items);
    }));

  test("in an object", () =>
    holds(fc.dictionary(text, text), fc.constantFrom("form", "deepObject"), async (value, style) => {
      const { searchParams } = new URL((await send("query", { style }, value)).url);
      const want = Object.entries(value).map(([key, member]) => [style === "form" ? key : `c[${key}]`, member]);
      expect([...searchParams]).toEqual(want);
    }));

  test("in a path, on the same route", () =>
    holds(texts, fc.constantFrom(["simple", ""], ["label", "."], ["matrix", ";c="]), async (items, [style, lead]) => {
      fc.pre(!/^\.{0,2}$/.test(items.join()));
      const { pathname } = new URL((await send("path", { style }, items, "/x/{c}/y")).url);
      const [, before, segment, ...after] = pathname.split("/");
      expect([before, decodeAll(segment.slice(lead.length), ","), after]).toEqual(["x", items, ["y"]]);
    }));

  test("in a path of several segments, which stays below its prefix", () =>
    holds(text, async (value) => {
      const request = await send("path", { allowReserved: true }, value, "/x/{c}/y").catch((error) => error);
      if (request instanceof Error) return void expect(request.message).toMatch(/^c /);
      expect(new URL(request.url).pathname).toBe(request.target);
      expect(request.target).toMatch(/^\/x\/.+\/y$/);
    }));

  test("in a cookie", () =>
    holds(texts, async (items) => {
      const { cookie } = (await send("cookie", { explode: false }, items)).headers;
      expect(cookie).toMatch(/^c=[!#-:<-~]*$/);
      expect(decodeAll(cookie.slice(2), ",")).toEqual(items);
    }));
});

describe("paths", () => {
  test.each([
    [{}, ""],
    [{}, null],
    [{}, []],
    [{}, "."],
    [{}, ".."],
    [{ style: "label" }, "."],
    [{ allowReserved: true }, "a/../b"],
    [{ allowReserved: true }, "a/%2E%2e"],
    [{ allowReserved: true }, "a/..%2Fb"],
    [{ allowReserved: true }, "..\\b"],
    [{ allowReserved: true }, "..;/b"],
    [{ allowReserved: true }, "a//b"],
  ])("%j %j is refused by name", async (encoding, value) => {
    await expect(send("path", encoding, value)).rejects.toThrow(/^c (is part of the path|would change the route)/);
  });

  test.each([
    ["/a b/{id}:run#Second", {}, "/a%20b/7:run"],
    ["/x?uploads&id={id}", { q: 1 }, "/x?uploads&id=7&q=1"],
    ["/x?beta=true", { beta: true }, "/x?beta=true"],
    ["/x?q=&r={r}&s={s}", { q: "a", r: "b" }, "/x?q=a&r=b"],
  ])("%s", async (path, query, want) => {
    expect((await requestOf({ path }, { path: { id: 7 }, query })).target).toBe(want);
  });

  test("a query that the path fixes cannot be changed", async () => {
    const request = requestOf({ path: "/x?do=list" }, { query: { do: "drop" } });
    await expect(request).rejects.toThrow("do is always list in this action.");
  });
});

describe("headers", () => {
  test.each(["a\r\nx-admin: 1", "日本", "\0"])("%j is refused", async (value) => {
    await expect(send("header", {}, value)).rejects.toThrow("c is a header");
  });

  test("fixed ones win, and none reframes the message", async () => {
    const values = { header: { Accept: "text/csv", Host: "other", "Content-Length": 1, "X-Tags": ["é b", "c"] } };
    const { headers } = await requestOf({}, values, { index: { headers: { Accept: "application/v1" } } });
    expect(headers).toEqual({ accept: "application/v1", "user-agent": "shop-mcp/1.0 (mcp-gen)", "x-tags": "é b,c" });
  });

  test("Accept follows the expected reply", async () => {
    expect((await requestOf({ reply: { mediaType: "text/csv" } })).headers.accept).toBe("text/csv");
  });
});

describe("the request hook", () => {
  const hooks = {
    request(request) {
      request.query.set("via", "a b");
      Object.assign(request.headers, { "X-Trace": "t1", "X-Signature": "s1" });
      Object.assign(request, { method: "DELETE", path: "/other", body: "changed" });
    },
  };
  const operation = { method: "POST", parameters: [{ name: "c", in: "query", explode: false }] };
  const values = { query: { c: ["a,b", "c"] }, body: {} };

  test("changes all but method and path, as a preview shows", async () => {
    expect(await connect({ hooks, index: { baseUrl: "https://shop.test" } }).describe(operation, values)).toBe(
      "POST https://shop.test/things?c=a%2Cb,c&via=a%20b\nx-trace: t1\nx-signature: [redacted]\nchanged",
    );
  });

  test("is named when it throws", async () => {
    const failing = { request: () => Promise.reject(new Error("no")) };
    await expect(requestOf({}, {}, { hooks: failing })).rejects.toThrow("The request hook failed: no");
  });
});
