import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseJson } from "../../../templates/model/json.ts";
import { folderWith } from "../../support/folder.ts";
import { connect, requestOf } from "./connect.ts";

const FILE = { type: "string", format: "binary" };
const post = (body, value, options) =>
  requestOf({ method: "POST", body: { schema: {}, ...body } }, { body: value }, options);
const binary = { kind: "binary", mediaType: "application/octet-stream", schema: FILE };
const form = { kind: "form", mediaType: "application/x-www-form-urlencoded" };
const json = { kind: "json", mediaType: "application/json" };
const xml = { kind: "text", mediaType: "application/xml" };

test.each([
  [json, parseJson('{"n":1.50,"id":9007199254740993,"x":null}'), '{"n":1.50,"id":9007199254740993,"x":null}'],
  [json, "text", '"text"'],
  [json, null, "null"],
  [{ ...json, schema: { properties: { f: { items: FILE } } } }, { f: [{ text: "hi" }, "x"] }, '{"f":["aGk=","x"]}'],
  [form, { a: "1+1 &", b: [1, 2], c: null, d: { e: 1 } }, "a=1%2B1%20%26&b=1&b=2&d=%7B%22e%22%3A1%7D"],
  [{ ...form, encoding: { d: { style: "deepObject" } } }, { d: { e: 1 } }, "d%5Be%5D=1"],
  [{ ...form, encoding: { b: { explode: false } } }, { b: [1, 2] }, "b=1,2"],
  [xml, "<a/>", "<a/>"],
])("%j with %j", async (body, value, want) => {
  expect(await post(body, value)).toMatchObject({ body: want, headers: { "content-type": body.mediaType } });
});

test("text beyond ASCII names its charset", async () => {
  const { headers } = await post({ kind: "text", mediaType: "text/plain" }, "é");
  expect(headers["content-type"]).toBe("text/plain; charset=utf-8");
});

test("an object is never passed off as XML", async () => {
  await expect(post(xml, { a: 1 })).rejects.toThrow("body must be application/xml text.");
});

describe("multipart", () => {
  const schemas = { Form: { type: "object", properties: { files: { type: "array", items: FILE } } } };
  const body = { kind: "multipart", mediaType: "multipart/form-data", schema: { ref: "Form" } };
  const files = [{ name: 'a"\r\n.png', base64: "/wAK" }, "plain"];

  test("an independent parser reads it back", async () => {
    const value = { files, note: "a\nb é", meta: { text: "t" }, tags: [1, 2], gone: null };
    const request = await post(body, value, { schemas });
    const parsed = await new Response(request.body, { headers: request.headers }).formData();
    const entries = [...parsed].map(async ([name, part]) =>
      typeof part === "string" ? [name, part] : [part.name, part.type, Buffer.from(await part.arrayBuffer())],
    );
    expect(await Promise.all(entries)).toEqual([
      ['a"\r\n.png', "image/png", Buffer.from([255, 0, 10])],
      ["files", "application/octet-stream", Buffer.from("plain")],
      ["note", "a\nb é"],
      ["meta", '{"text":"t"}'],
      ["tags", "1"],
      ["tags", "2"],
    ]);
    expect(request.body.toString()).toContain('name="meta"\r\nContent-Type: application/json\r\n');
  });

  test("a preview outlines its parts", async () => {
    const api = connect({ schemas, index: { baseUrl: "https://shop.test" } });
    const text = await api.describe({ method: "POST", body }, { body: { files: ["four"], note: "n" } });
    expect(text).toBe("POST https://shop.test/things\nfiles: files (4 bytes)\nnote: n");
  });
});

describe("an upload", () => {
  test.each([
    ["hi", "hi"],
    [{ text: "hi", name: null }, "hi"],
    ['{"base64":"aGk="}', "hi"],
    [{ base64: "data:text/plain;base64,aG\nk" }, "hi"],
    ['{"text":"a","other":1}', '{"text":"a","other":1}'],
  ])("%j", async (value, want) => {
    expect((await post(binary, value)).body.toString()).toBe(want);
  });

  test.each([
    [{ base64: "not base64!" }, "body.base64 is not valid base64."],
    [{ text: "a", base64: "YQ" }, "body is a file"],
    [7, "body is a file"],
    [{ text: "a", type: "a/b\r\nx: y" }, "body.type must be a media type"],
    [{ path: "a.txt" }, "body.path needs SHOP_UPLOAD_DIR"],
  ])("%j is refused", async (value, want) => {
    await expect(post(binary, value)).rejects.toThrow(want);
  });

  test.each([
    ["image/jpeg", { name: "a.png" }, "image/png"],
    ["image/jpeg", { name: "a.txt" }, "image/jpeg"],
    ["application/octet-stream", { name: "a.png" }, "application/octet-stream"],
    ["application/octet-stream", { type: "font/ttf" }, "font/ttf"],
  ])("declared as %s and given as %j, goes as %s", async (mediaType, file, want) => {
    expect((await post({ ...binary, mediaType }, { ...file, text: "" })).headers["content-type"]).toBe(want);
  });

  test("comes from the operator's folder and nowhere else", async () => {
    const root = folderWith({ "in/sub/..a.txt": "inside", "in/big": "x".repeat(2000), "in-2/b.txt": "outside" });
    symlinkSync(join(root, "in-2"), join(root, "in/out"));
    symlinkSync(join(root, "in"), join(root, "alias"));
    const env = { SHOP_UPLOAD_DIR: join(root, "alias"), SHOP_MAX_MB: "0.001" };
    const upload = (path) => post(binary, { path }, { env });
    for (const path of ["sub/..a.txt", join(root, "in/sub/..a.txt")])
      expect((await upload(path)).body.toString()).toBe("inside");
    for (const path of ["../in-2/b.txt", join(root, "in-2/b.txt"), "out/b.txt", "sub", "none", "a\0b"])
      await expect(upload(path)).rejects.toThrow("body.path is no readable file inside SHOP_UPLOAD_DIR.");
    await expect(upload("big")).rejects.toThrow("body is over 0.001 MB (SHOP_MAX_MB).");
  });
});
