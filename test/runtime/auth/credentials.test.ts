import { describe, expect, test } from "vitest";
import { credentialVariables, loginVariables } from "../../../templates/model/settings/credentials.ts";
import { givenCredentials } from "../../../templates/runtime/auth/credentials.ts";
import { callerWith, connect, connectLive, indexWith } from "../wire/connect.ts";

const header = (name, more) => ({ type: "apiKey", in: "header", name, ...more });

describe("each kind of scheme", () => {
  test.each([
    [header("X-Key"), "abc", { headers: { "x-key": "abc" } }],
    [header("Authorization", { prefix: "token" }), "tokenish", { headers: { authorization: "token tokenish" } }],
    [header("Authorization", { prefix: "token " }), "Token abc", { headers: { authorization: "token abc" } }],
    [header("Authorization", { prefix: "Key id=" }), "abc", { headers: { authorization: "Key id=abc" } }],
    [{ type: "apiKey", in: "query", name: "k" }, "a+b&", { url: "/things?k=a%2Bb%26" }],
    [{ type: "apiKey", in: "cookie", name: "sid" }, "a=%3A", { headers: { cookie: "zone=1; sid=a=%3A" } }],
    [{ type: "bearer" }, "bearer abc", { headers: { authorization: "Bearer abc" } }],
    [{ type: "oauth2" }, " abc\n", { headers: { authorization: "Bearer abc" } }],
    [{ type: "basic" }, "é:p:q", { headers: { authorization: "Basic w6k6cDpx" } }],
    [{ type: "basic" }, "Basic w6k6cDpx", { headers: { authorization: "Basic w6k6cDpx" } }],
  ])("%j with %j", async (main, value, want) => {
    const { send, requests } = await connectLive(undefined, {
      index: { schemes: { main } },
      env: { SHOP_MAIN: value },
    });
    await send({}, { cookie: { zone: 1 } });
    expect(requests[0]).toMatchObject(want);
  });
});

test.each([
  [[], []],
  [[[], ["a"]], ["a"]],
  [[["unset"], ["b"], ["a"]], ["b"]],
  [[["a", "unset"]], []],
  [
    [["a"], ["a", "b"]],
    ["a", "b"],
  ],
  [
    [["sudo"], ["a"]],
    ["a", "sudo"],
  ],
])("of the alternatives %j, %j is sent", async (security, want) => {
  const schemes = { a: header("a"), b: header("b"), unset: header("unset"), sudo: header("sudo", { beside: true }) };
  const env = { SHOP_A: "1", SHOP_B: "2", SHOP_SUDO: "3" };
  const { send, requests } = await connectLive(undefined, { index: { schemes }, env });
  await send({ security });
  expect(Object.keys(schemes).filter((name) => name in requests[0].headers)).toEqual(want);
});

test.each([
  [{}, "HTTP 401. Set SHOP_KEY."],
  [{ SHOP_KEY: "abc" }, "HTTP 401. Check SHOP_KEY and its permissions."],
])("a 401 names the variable: %j", async (env, want) => {
  const { send, requests } = await connectLive(() => ({ status: 401 }), {
    index: { schemes: { key: header("k") } },
    env,
  });
  await expect(send()).rejects.toThrow(want);
  expect(requests).toHaveLength(1);
});

describe("variables", () => {
  const schemes = {
    oauth: { type: "oauth2", tokenUrl: "/t" },
    app: header("a"),
    key: header("k"),
    user: { type: "basic" },
  };
  const index = indexWith({ schemes, logins: [["oauth"], ["user"], ["app", "key"]] });

  test("a flow that needs a user is simplest with a ready token", () => {
    expect(loginVariables(indexWith({ schemes: { oauth: { ...schemes.oauth, needsUser: true } } }))).toEqual([
      "SHOP_OAUTH",
    ]);
  });

  test("are listed, the simplest login apart", () => {
    expect(loginVariables(index)).toEqual(["SHOP_CLIENT_ID", "SHOP_CLIENT_SECRET"]);
    expect(credentialVariables(index).map(({ variable }) => variable.slice(5))).toEqual(
      "OAUTH APP KEY USER CLIENT_ID CLIENT_SECRET REFRESH_TOKEN USERNAME PASSWORD".split(" "),
    );
    expect(givenCredentials(index, { SHOP_OAUTH: "t", SHOP_APP: " ", SHOP_TOKEN_URL: "http://127.0.0.1/t" })).toEqual([
      "SHOP_OAUTH",
    ]);
  });

  test.each([
    [{ SHOP_CLIENT_ID: "i" }, "SHOP_CLIENT_ID is set, but SHOP_CLIENT_SECRET is not."],
    [{ SHOP_CLIENT_SECRET: "s" }, "SHOP_CLIENT_SECRET is set, but SHOP_CLIENT_ID is not."],
    [{ SHOP_KEY: "k" }, "SHOP_KEY is only part of a login. Set SHOP_APP too."],
    [{ SHOP_USER: "me" }, "SHOP_USER must be user:password."],
    [{ SHOP_OAUTH: "a\nb" }, "SHOP_OAUTH holds a line break"],
  ])("%j is refused, but not by the mocks", (env, want) => {
    expect(() => givenCredentials(index, env)).toThrow(want);
    expect(() => connect({ index, env, mock: () => {} })).not.toThrow();
  });
});

describe("a caller's credential", () => {
  const schemes = { key: header("k"), user: { type: "basic" }, sudo: header("sudo", { beside: true }) };
  const options = { index: { schemes }, env: { SHOP_KEY: "server-key", SHOP_SUDO: "root" } };

  test.each([
    ["mine", { k: "mine" }],
    ["a:b", { authorization: "Basic YTpi" }],
    ['{"SHOP_KEY":"a:b","SHOP_SUDO":"me"}', { k: "a:b", sudo: "me" }],
  ])("%s replaces all of the server's", async (credential, want) => {
    const { send, requests } = await connectLive(undefined, options);
    await send({}, {}, callerWith({ credential }));
    const { k, sudo, authorization } = requests[0].headers;
    expect({ k, sudo, authorization }).toEqual(want);
  });

  test.each(["", "{", '{"OTHER":"x"}'])("%j never falls back on the server's", async (credential) => {
    const { send, requests } = await connectLive(undefined, options);
    await expect(send({}, {}, callerWith({ credential }))).rejects.toThrow('must have the form {"SHOP_KEY":"…"}');
    expect(requests).toEqual([]);
  });
});
