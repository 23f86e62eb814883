import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { folderWith } from "../../support/folder.ts";
import { callerWith, connectLive, inTurn, refusalOf } from "../wire/connect.ts";

afterEach(() => vi.useRealTimers());

const CLIENT = { SHOP_CLIENT_ID: "app", SHOP_CLIENT_SECRET: "secret-0001" };
const basic = (pair) => `Basic ${btoa(pair)}`;

/** An API that issues token-1, token-2 and so on, unless `issue` answers otherwise, and echoes the token it gets. */
async function withIssuer({ scheme, env = CLIENT, grant, issue = () => {}, answer = () => {} } = {}) {
  const [asked, used] = [[], []];
  const schemes = { oauth: { type: "oauth2", tokenUrl: "/token", scopes: ["a", "b"], ...scheme } };
  const api = await connectLive(
    (request) => {
      const { authorization } = request.headers;
      if (request.path !== "/token")
        return used.push(authorization.slice(7)) && (answer() ?? { body: [authorization] });
      const n = asked.push(request);
      return issue(request) ?? { body: { access_token: `token-${n}`, refresh_token: `refresh-${n}`, ...grant } };
    },
    { index: { schemes }, env: { SHOP_STATE_DIR: folderWith({}), ...env } },
  );
  return { ...api, asked, used };
}

test("many calls share one token request, and never see the token", async () => {
  const { send, asked, used } = await withIssuer();
  const replies = await Promise.all([send(), send(), send()]);
  expect(asked).toMatchObject([
    { text: "grant_type=client_credentials&scope=a%20b", headers: { authorization: basic("app:secret-0001") } },
  ]);
  expect([used, replies[0].json]).toEqual([["token-1", "token-1", "token-1"], ["Bearer [redacted]"]]);
});

test("a GET token request has its grant in the query, and never the secret", async () => {
  const { send, asked } = await withIssuer({ scheme: { tokenMethod: "GET" }, issue: () => ({ status: 401 }) });
  await expect(send()).rejects.toThrow(
    "The token request with SHOP_CLIENT_ID and SHOP_CLIENT_SECRET failed. HTTP 401.",
  );
  expect(asked).toMatchObject([{ method: "GET", url: "/token?grant_type=client_credentials&scope=a%20b" }]);
});

test.each([
  [3600, 3300],
  ["60", 30],
])("a token of %j seconds is renewed after %i", async (lifetime, renewal) => {
  vi.useFakeTimers({ toFake: ["Date"], now: 0 });
  const { send, used } = await withIssuer({ grant: { expires_in: lifetime } });
  for (const second of [0, renewal - 1, renewal]) {
    vi.setSystemTime(second * 1000);
    await send();
  }
  expect(used).toEqual(["token-1", "token-1", "token-2"]);
});

test("a token that is still good outlives a failed renewal", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: 0 });
  const { send, used } = await withIssuer({ grant: { expires_in: 3600 }, issue: inTurn(undefined, { status: 500 }) });
  await send();
  vi.setSystemTime(3_400_000);
  await send();
  vi.setSystemTime(3_600_000);
  await expect(send()).rejects.toThrow("failed. HTTP 500.");
  expect(used).toEqual(["token-1", "token-1"]);
});

test("a 401 brings one new token, even for a write", async () => {
  const { send, used } = await withIssuer({ answer: () => ({ status: 401 }) });
  expect((await refusalOf(send({ method: "POST" }))).status).toBe(401);
  expect(used).toEqual(["token-1", "token-2"]);
});

test("a ready token serves until it is refused, and refresh tokens rotate", async () => {
  const env = { SHOP_OAUTH: "ready", SHOP_CLIENT_ID: "app", SHOP_REFRESH_TOKEN: "refresh-0" };
  const { send, asked, used } = await withIssuer({
    env,
    grant: { expires_in: 0 },
    answer: inTurn({ status: 401 }, undefined),
  });
  await send();
  await send();
  expect(used).toEqual(["ready", "token-1", "token-2"]);
  expect(asked.map(({ text }) => text)).toEqual(
    [0, 1].map((n) => `grant_type=refresh_token&refresh_token=refresh-${n}&client_id=app`),
  );
});

test("the way in which the issuer accepts the client is found once", async () => {
  const env = { ...CLIENT, SHOP_CLIENT_SECRET: "a+b" };
  const issue = ({ headers }) => headers.authorization && { status: 401, body: { error: "invalid_client" } };
  const { send, asked } = await withIssuer({ env, issue, grant: { expires_in: 0 } });
  await send();
  await send();
  const inBody = "grant_type=client_credentials&scope=a%20b&client_id=app&client_secret=a%2Bb";
  const proofs = asked.map(({ headers, text }) => headers.authorization ?? text);
  expect(proofs).toEqual([basic("app:a%2Bb"), basic("app:a+b"), inBody, inBody]);
});

test.each([
  [{ status: 400, body: { error: "invalid_scope secret-0001" } }, "HTTP 400: invalid_scope [redacted]."],
  [{ status: 307, headers: { location: "/elsewhere" } }, "HTTP 307."],
  [{ body: { token: "other-name" } }, "Its reply has no usable access_token."],
])("the issuer's %j sends nothing on", async (reply, want) => {
  const { send, requests } = await withIssuer({ issue: () => reply });
  const refusal = await refusalOf(send({ method: "POST" }));
  expect([refusal.message.split("failed. ")[1], refusal.uncertain, requests.length]).toEqual([want, undefined, 1]);
});

test("each caller has tokens of their own, from the operator's issuer", async () => {
  const { send, asked, used, url } = await withIssuer();
  const moving = JSON.stringify({ ...CLIENT, SHOP_CLIENT_ID: "c", SHOP_TOKEN_URL: `${url}/other` });
  for (const credential of ["a:1", "b:2", "a:1", moving, "Bearer x:y"]) await send({}, {}, callerWith({ credential }));
  expect(asked.map(({ headers }) => headers.authorization)).toEqual(["a:1", "b:2", "c:secret-0001"].map(basic));
  expect(used).toEqual(["token-1", "token-2", "token-1", "token-3", "x:y"]);
});

test("a preview fetches no token", async () => {
  const { describe, requests, url } = await withIssuer();
  expect([await describe(), requests]).toEqual([`GET ${url}/things`, []]);
});

test("with a state folder that cannot be written, a refresh token still works, and the operator is told the risk", async () => {
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  const state = join(folderWith({ file: "" }), "file", "state");
  const env = { SHOP_REFRESH_TOKEN: "refresh-0", SHOP_STATE_DIR: state };
  const { send, asked, used } = await withIssuer({ env, grant: { expires_in: 0 } });
  await send();
  await send();
  expect(asked.map(({ text }) => /refresh-\d/.exec(text)[0])).toEqual(["refresh-0", "refresh-1"]);
  expect(used).toEqual(["token-1", "token-2"]);
  expect(said.mock.calls).toEqual([
    [expect.stringMatching(/rotates SHOP_REFRESH_TOKEN.*locked out. Set SHOP_STATE_DIR/)],
  ]);
  said.mockRestore();
});
