import { expect, test } from "vitest";
import { callerWith, connectLive, refusalOf } from "../wire/connect.ts";

const SECRET = 'Zq9/x+7 "Lm&4=';
const withKey = (answer, SHOP_KEY = SECRET, key = { type: "apiKey", in: "query", name: "k" }) =>
  connectLive(answer, { index: { schemes: { key } }, env: { SHOP_KEY } });

test.each([
  SECRET,
  encodeURIComponent(SECRET),
  new URLSearchParams({ k: SECRET }).toString().slice(2),
  encodeURIComponent(encodeURIComponent(SECRET)),
  JSON.stringify(SECRET).slice(1, -1).replace("/", "\\/"),
  btoa(SECRET),
])("%s is removed from text, JSON, headers and refusals", async (form) => {
  const replies = [
    { body: `a ${form}`, headers: { echo: form } },
    { body: { [form]: [form] } },
    { status: 400, body: form },
  ];
  const { send } = await withKey(() => replies.shift());
  expect(await send()).toMatchObject({ text: "a [redacted]", headers: { echo: "[redacted]" } });
  expect((await send()).json).toEqual({ "[redacted]": ["[redacted]"] });
  await expect(send()).rejects.toThrow("HTTP 400: [redacted].");
});

test.each(["", "a", "ab"])("it is found inside base64 after %j", async (lead) => {
  const { redact } = await withKey();
  expect(redact(btoa(`${lead}${SECRET} and more`), callerWith())).toMatch(/^.{0,3}\[redacted\]/);
});

test.each([
  ['["\\u0031\\u00323456789"]', { json: ["[redacted]"] }],
  ['{"n":123456789,"m":1}', { json: { n: "[redacted]", m: 1 } }],
  ["%PDF-123456789.", { file: { bytes: Buffer.from("%PDF-123456789.") } }],
])("it is found in %s, unless that is a file", async (body, want) => {
  expect(await (await withKey(() => ({ body }), "123456789")).send()).toMatchObject(want);
});

test("it goes before a refusal is cut", async () => {
  const { send } = await withKey(
    () => ({ status: 400, body: `${"x".repeat(590)}abcdefgh-12345678` }),
    "abcdefgh-12345678",
  );
  expect((await refusalOf(send())).message).not.toContain("abc");
});

test("a short secret spares ordinary data, but not its own echo", async () => {
  const replies = [
    { body: ["test the latest", "/things?k=test"] },
    { status: 400, body: "test is not the latest key" },
  ];
  const { send } = await withKey(() => replies.shift(), "test");
  expect((await send()).json).toEqual(["test the latest", "/things?[redacted]"]);
  await expect(send()).rejects.toThrow("HTTP 400: [redacted] is not the latest key.");
});

test.each([
  ["account-1:password-1", "account-1 [redacted] [redacted]"],
  ["key-as-user-1:", "[redacted]  [redacted]"],
])("of the basic credential %s, the user is data unless it is the key", async (pair, want) => {
  const { redact } = await withKey(undefined, pair, { type: "basic" });
  expect(redact(`${pair.replace(":", " ")} ${btoa(pair)}`, callerWith())).toBe(want);
});

test("a caller sees neither their own secret nor the server's", async () => {
  const { redact } = await withKey();
  expect(redact(`caller-0001 ${SECRET}`, callerWith({ credential: "caller-0001" }))).toBe("[redacted] [redacted]");
});

test.each([
  ["ann@acme.test", "joann@acme.test jo.ann@acme.test ann@acme.test.au", undefined],
  ["ann@acme.test", "<ann@acme.test>. to%3Dann%40acme.test", "<[redacted]>. to%3D[redacted]"],
  ["s3cretpass", "s3cretpassword, key_s3cretpass", "s3cretpassword, key_[redacted]"],
  ["0123456789abcdef-ghi", "/bot0123456789abcdef-ghi/", "/bot[redacted]/"],
])("%s in %s spares longer words", async (secret, text, want) => {
  expect((await withKey(undefined, secret)).redact(text, callerWith())).toBe(want ?? text);
});

test("a text from which it was removed is not written back by a step", async () => {
  const { send, requests } = await withKey(() => ({ body: [`key: ${SECRET}`] }));
  const { json } = await send();
  await expect(send({ method: "PUT" }, { body: json })).rejects.toThrow("Not sent: body.0 holds [redacted]");
  expect(requests).toHaveLength(1);
});

test("a file in base64 stays one, and is not written back, wherever its lines break", async () => {
  const file = (key) => btoa(`${"#".repeat(35)}\nkey=${key}\nend`);
  const { send } = await withKey(() => ({ body: { content: file(SECRET).replace(/.{60}/g, "$&\n") } }));
  const { json } = await send();
  expect(json).toEqual({ content: file("[redacted]") });
  await expect(send({ method: "PUT" }, { body: json })).rejects.toThrow("Not sent: body.content holds [redacted]");
});
