import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { connectLive, refusalOf } from "./connect.ts";

const typed = (type, body, more = {}) => ({ headers: { "content-type": type, ...more }, body });
const packed = (coding, pack, text = "[1]") => ({ headers: { "content-encoding": coding }, body: pack(text) });
const download = { "content-disposition": "attachment; filename=x; filename*=UTF-8''r%C3%A9+1.bin" };

test.each([
  ["nothing", { status: 204 }, {}],
  ["JSON as HTML", typed("text/html", ' {"a":1}'), { json: { a: 1 } }],
  ["JSON as bytes", typed("application/octet-stream", "[1]"), { json: [1] }],
  ["JSON after a BOM", { body: "\ufeff[1]" }, { json: [1] }],
  ["broken JSON", { body: '{"a":' }, { text: '{"a":' }],
  ["digits as text", typed("text/plain", "007"), { text: "007" }],
  ["Latin-1", typed("text/csv; charset=ISO-8859-1", Buffer.from([0xe9])), { text: "é" }],
  ["Shift JIS", typed('text/plain; charset="shift_jis"', Buffer.from([0x93, 0xfa])), { text: "日" }],
  ["UTF-16", typed("text/xml", Buffer.from("\ufeff<a/>", "utf16le")), { text: "<a/>" }],
  ["an unknown charset", typed("text/plain; charset=odd", "é"), { text: "é" }],
  ["gzip", packed("gzip", gzipSync), { json: [1] }],
  ["brotli", packed("br", brotliCompressSync), { json: [1] }],
  ["deflate", packed("deflate", deflateSync), { json: [1] }],
  ["bare deflate", packed("deflate", deflateRawSync), { json: [1] }],
  ["a PDF as JSON", { body: "%PDF-1" }, { file: { mediaType: "application/pdf", bytes: Buffer.from("%PDF-1") } }],
  [
    "a download",
    typed("application/zip", "PK", download),
    { file: { mediaType: "application/zip", name: "ré+1.bin", bytes: Buffer.from("PK") } },
  ],
])("a reply of %s", async (_, reply, want) => {
  const { json, text, file } = await (await connectLive(() => reply)).send();
  expect({ json, text, file }).toEqual(want);
});

test.each([
  ["as it comes", { body: "x".repeat(200_000) }],
  ["once unpacked", packed("gzip", gzipSync, "x".repeat(200_000))],
])("a reply that is too large %s is refused", async (_, reply) => {
  const { send, requests } = await connectLive(() => reply, { env: { SHOP_MAX_MB: "0.1" } });
  await expect(send()).rejects.toThrow("The reply (HTTP 200) is over 0.1 MB (SHOP_MAX_MB).");
  expect(requests).toHaveLength(1);
});

test("headers are kept, but for cookies", async () => {
  const { send } = await connectLive(() => ({ headers: { link: ["<a>", "<b>"], "set-cookie": "sid=1" } }));
  const { headers } = await send();
  expect([headers.link, headers["set-cookie"]]).toEqual(["<a>, <b>", undefined]);
});

const page = "<html><title>Down</title><style>p{}</style><h1>Down</h1><script>x()</script><p>A &amp; B&#33;</html>";

test.each([
  [{}, "HTTP 400."],
  [{ body: { type: "about:blank", status: 400, title: "No", detail: "Closed" } }, "HTTP 400: No, Closed."],
  [
    { body: { documentation_url: "u", errors: [{ field: "a", code: "missing" }, "b"], message: "Invalid" } },
    "HTTP 400: Invalid, field: a, code: missing; b.",
  ],
  [typed("text/html", page), "HTTP 400: Down A & B!"],
  [typed("text/xml", "<Error><Code>Bad</Code><Message>Why</Message></Error>"), "HTTP 400: Bad Why."],
  [typed("text/plain", "x".repeat(9000)), `HTTP 400: ${"x".repeat(599)}…`],
])("a refusal is one bounded line: %#", async (reply, message) => {
  const { send } = await connectLive(() => ({ status: 400, ...reply }));
  const refusal = await refusalOf(send());
  expect([refusal.status, refusal.message]).toEqual([400, message]);
});
