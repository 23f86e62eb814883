import { describe, expect, test } from "vitest";
import { authAnnotation } from "../../generator/annotations/auth.ts";
import { settingsOf } from "../../generator/emit/render/settings.ts";
import { planAuth } from "../../generator/plan/auth/auth.ts";

const header = (name, description) => ({ type: "apiKey", in: "header", name, description });
const each = (schemes) => Object.keys(schemes).map((name) => [name]);

function plan(schemes, { security = each(schemes), annotation, option } = {}) {
  const operations = [{ security }, { security: [] }];
  const { securityOf, ...rest } = planAuth({ schemes, operations }, annotation, option);
  return { ...rest, guarded: securityOf(operations[0]).security, open: securityOf(operations[1]).security };
}

test.each([
  ["key", 'Keys must be prepended with "token" and then a space.', "token"],
  ["key", 'Requires the prefix "Token"', "Token"],
  ["key", "The word 'Shop' followed by a space and the key", "Shop"],
  ["key", "Send `Authorization: Api-Key <your key>`.", "Api-Key"],
  ["key", "In the form `Token token={key}`", "Token token="],
  ["key", "Example: OAuth ACCESS_TOKEN", "OAuth"],
  ["key", "A JWT, by the bearer scheme", "Bearer"],
  ["BearerAuth", undefined, "Bearer"],
  ["key", "The key alone, without a Bearer prefix", undefined],
  ["key", 'Live keys are prefixed with "sk".', undefined],
  ["key", "See [the guide](https://shop.test). Enter <key> here.", undefined],
])("the scheme %s, described as %j, has the prefix %j", (name, description, want) => {
  expect(plan({ [name]: header("Authorization", description) }).schemes[name].prefix).toBe(want);
});

test("logins are ranked, and what is no login goes beside one", () => {
  const { logins, schemes, guarded } = plan({
    password: { type: "basic" },
    old: header("X-Old", "Deprecated."),
    inUrl: { type: "apiKey", in: "query", name: "key" },
    token: header("X-Token"),
    SudoHeader: header("Sudo"),
    code: header("X-Code", "Must be used together with a password."),
  });
  expect(logins).toEqual([["token"], ["password"], ["inUrl"], ["old"]]);
  expect(Object.keys(schemes).filter((name) => schemes[name].beside)).toEqual(["SudoHeader", "code"]);
  expect(guarded[0]).toEqual(["token"]);
});

test("a public operation gets no credential", () => {
  expect(plan({ key: header("K") }).open).toEqual([]);
});

test("no scheme shares a variable with a setting or another scheme", () => {
  const names = ["api-key", "apiKey", "api_key_auth", "mode", "鍵", "client_id", "__proto__"];
  const schemes = Object.fromEntries(names.map((name) => [name, header("K")]));
  const want = ["__proto__", "api-key", "api_key_auth_2", "api_key_auth", "client_id", "mode_auth", "auth"];
  expect(Object.keys(plan(schemes).schemes)).toEqual(want);
  expect(plan({ client_id: header("K"), o: { type: "oauth2" } }).logins).toEqual([["client_id_auth"], ["o"]]);
});

test("every setting that a server documents is kept free", () => {
  const settings = settingsOf({ name: "x", schemes: {}, domains: {} }).map(({ variable }) => variable.slice(2));
  const { schemes } = plan(Object.fromEntries(settings.map((name) => [name, header("K")])));
  expect(Object.keys(schemes).sort()).toEqual(settings.map((name) => `${name.toLowerCase()}_auth`).sort());
});

describe("--auth", () => {
  test.each([
    ["bearer", "token", { type: "bearer" }],
    ["basic", "basic", { type: "basic" }],
    ["header:Authorization:Bot", "api_key", { type: "apiKey", in: "header", name: "Authorization", prefix: "Bot" }],
    ["query:key", "api_key", { type: "apiKey", in: "query", name: "key" }],
    ["oauth2:https://shop.test:8/t", "oauth", { type: "oauth2", tokenUrl: "https://shop.test:8/t" }],
  ])("%s is offered to every operation", (option, name, scheme) => {
    const all = [[name]];
    expect(plan({}, { option })).toEqual({
      schemes: { [name]: { ...scheme, beside: true } },
      logins: all,
      guarded: all,
      open: all,
    });
  });

  test.each(["", "digest", "bearer:hunter2", "header:", "header:a b", "oauth2:token"])("%j is refused", (option) => {
    expect(() => plan({}, { option })).toThrow(/^--auth: (?!.*hunter2)/);
  });
});

describe("the annotation", () => {
  test("adds a flow and leaves the document's ready token", () => {
    const annotation = { oauth: { type: "oauth2", token_url: "/token", token_method: "GET", scopes: ["a"] } };
    const { schemes, logins } = plan({ Bearer: header("Authorization") }, { annotation });
    expect(logins).toEqual([["oauth"], ["Bearer"]]);
    expect(schemes.oauth).toEqual({
      type: "oauth2",
      tokenUrl: "/token",
      tokenMethod: "GET",
      scopes: ["a"],
      beside: true,
    });
  });

  test("corrects only what it names", () => {
    const annotation = { o: { type: "oauth2", token_method: "GET" }, Bearer: { type: "api_key", prefix: "" } };
    const { schemes, open } = plan(
      { o: { type: "oauth2", tokenUrl: "/t" }, Bearer: header("Authorization") },
      { annotation },
    );
    expect(schemes).toEqual({
      o: { type: "oauth2", tokenUrl: "/t", tokenMethod: "GET" },
      Bearer: header("Authorization"),
    });
    expect(open).toEqual([]);
  });

  test("is refused where it makes no sense", () => {
    expect(authAnnotation.safeParse({ a: { type: "basic", name: "x" } }).error.issues[0].path).toEqual(["a", "name"]);
    expect(() => plan({}, { annotation: { a: { type: "api_key" } } })).toThrow("auth.a: an api_key needs the name");
  });
});
