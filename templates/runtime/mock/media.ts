import { isObject, type Json, toText, writeJson } from "../../model/json.ts";
import type { Operation } from "../../model/plan/operation.ts";
import { SENTENCES } from "./values/prose.ts";

// One grey pixel in each format, and an archive with no entries.
const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==";
const GIF = "R0lGODlhAQABAIAAAICAgAAAACwAAAAAAQABAAACAkQBADs=";
const ZIP = "UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";

function pdf(): string {
  const page = "BT /F1 18 Tf 36 380 Td (Mock document) Tj ET";
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 288 432]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
    `<</Length ${page.length}>>\nstream\n${page}\nendstream`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
  ];
  let text = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(text.length).padStart(10, "0")} 00000 n \n`;
    text += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${text}${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${text.length}\n%%EOF\n`;
}

function csv(json: Json): string {
  const records = [json].flat().filter(isObject);
  if (records.length === 0) return "id,name,total\n1,atlas,120\n2,beacon,75\n3,cedar,310\n";
  const names = [...new Set(records.flatMap(Object.keys))];
  const cell = (value: Json = ""): string => `"${toText(value ?? "").replaceAll('"', '""')}"`;
  const rows = [names, ...records.map((record) => names.map((name) => record[name]))];
  return rows.map((row) => `${row.map((value) => cell(value)).join()}\n`).join("");
}

function xml(json: Json, name = "reply"): string {
  const tag = name.replace(/[^\w.-]/g, "_").replace(/^(?![A-Za-z_])/, "_");
  return `<${tag}>${xmlContent(json)}</${tag}>`;
}

function xmlContent(json: Json): string {
  if (Array.isArray(json)) return json.map((item) => xml(item, "item")).join("");
  if (!isObject(json)) return toText(json ?? "").replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
  const members = Object.entries(json).map(([key, value]) => xml(value, key));
  return members.join("");
}

/** Whether an operation's success is JSON. Where the document is silent, a delete or a HEAD is taken to be empty. */
export function repliesInJson({ method, reply: { status, mediaType, schema } }: Operation): boolean {
  if (method === "HEAD" || status === 204 || status === 205 || schema?.format === "binary") return false;
  return mediaType === undefined ? method !== "DELETE" : /json|^\*\/\*/.test(mediaType);
}

/** A reply's media type and content. A kind of file that the mock cannot make is replaced by one that it can. */
export function encode(json: Json, operation: Operation): [mediaType: string, content: string | Buffer] | undefined {
  if (repliesInJson(operation)) return ["application/json", writeJson(json)];
  const { status, mediaType: type } = operation.reply;
  if (type === undefined || operation.method === "HEAD" || status === 204 || status === 205) return undefined;
  if (type.includes("pdf")) return [type, pdf()];
  if (type.includes("svg")) return [type, '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'];
  if (type === "image/gif") return [type, Buffer.from(GIF, "base64")];
  if (type.startsWith("image/")) return ["image/png", Buffer.from(PNG, "base64")];
  if (type.includes("csv")) return [type, csv(json)];
  if (type.includes("html")) return [type, `<p>${SENTENCES[0]}</p>`];
  if (/[/+]xml/.test(type)) return [type, xml(json)];
  if (type.includes("yaml")) return [type, writeJson(json)];
  if (type.startsWith("text/")) return [type, `${SENTENCES.slice(0, 3).join("\n")}\n`];
  return [type.includes("zip") ? "application/zip" : "application/octet-stream", Buffer.from(ZIP, "base64")];
}
