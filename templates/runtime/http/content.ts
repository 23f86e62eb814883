import { isUtf8 } from "node:buffer";
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { parseJson, writeJson } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import type { HttpReply, Reply } from "./message.ts";
import type { Secrets } from "./secrets.ts";

const TEXTUAL = /^text\/|[/+.-](?:json|jsonl|ndjson|json-seq|xml|yaml|csv|javascript|toml|sql|graphql|urlencoded)$/;
const VAGUE = /^$|\*|octet-stream$/;
const WRAPPED_BASE64 = /\\n(?<=[\w+/]{60}(?:\\r)?\\n)/;

/** How the files begin that APIs most often send under a wrong or vague type. */
const SIGNATURES = Object.entries({
  "application/pdf": "%PDF-",
  "image/png": "\x89PNG\r\n",
  "image/jpeg": "\xff\xd8\xff",
});

/** What a body is, judged by its bytes as well as its headers, with secrets removed from text. A file is never altered. */
export function readContent(reply: HttpReply, secrets: Secrets): Pick<Reply, "json" | "text" | "file" | "open"> {
  const { headers, body, open } = reply;
  if (open) {
    const { json, text = "", file } = readContent({ ...reply, open: false }, secrets);
    return file ? { file, open } : { text: json === undefined ? text : writeJson(json), open };
  }
  if (body.length === 0) return {};
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  const start = bytes.toString("latin1", 0, 256);
  const contentType = headers["content-type"]?.toLowerCase() ?? "";
  const declared = contentType.split(/[;,]/)[0]?.trim() ?? "";
  const disposition = headers["content-disposition"] ?? "";
  const charset = normalizeEncoding(/charset="?([\w-]+)/.exec(contentType)?.[1] ?? "") ?? "utf-8";
  const signed = SIGNATURES.find(([, signature]) => start.startsWith(signature))?.[0];
  const binary = signed !== undefined || legacyHookDecode(bytes.subarray(0, 256), charset).includes("\0");
  const textual = TEXTUAL.test(declared);
  const vague = VAGUE.test(declared);
  // A vendor's own type is text if it reads as text, unless it is offered as a download.
  const plausible = (): boolean =>
    (vague || declared.startsWith("application/")) && !/^attachment/i.test(disposition) && isUtf8(bytes);
  if (binary || !(textual || plausible())) {
    const mediaType = signed ?? (textual || vague ? "application/octet-stream" : secrets.redact(declared));
    return { file: { bytes, mediaType, name: fileName(secrets.redact(disposition)) } };
  }
  return readText(legacyHookDecode(bytes, charset), declared.endsWith("json"), secrets);
}

function readText(text: string, declaredJson: boolean, secrets: Secrets): Pick<Reply, "json" | "text"> {
  if (!/\S/.test(text)) return {};
  const clean = secrets.redact(text);
  if (!declaredJson && !/^\s*[{[]/.test(text)) return { text: clean };
  try {
    const json = parseJson(text);
    // An escape, or a line break in base64, can conceal a secret in the raw text.
    return {
      json: clean !== text || text.includes("\\u") || WRAPPED_BASE64.test(text) ? secrets.redactJson(json) : json,
    };
  } catch (error) {
    if (error instanceof Refusal) throw new Refusal(`The API answered, but its reply cannot be read. ${error.message}`);
    return { text: clean };
  }
}

/** RFC 6266. The name is the API's word, and is not yet safe as a path. */
function fileName(disposition: string): string | undefined {
  const encoded = /filename\*=utf-8'[^']*'([^;\s]+)/i.exec(disposition)?.[1];
  if (encoded) return new URLSearchParams(`name=${encoded.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? "";
  const [, quoted, bare] = /filename=(?:"([^"]*)"|([^;\s]+))/i.exec(disposition) ?? [];
  return quoted || bare;
}
