import { createHash } from "node:crypto";
import { essenceOf } from "../../model/plan/bodies.ts";
import { escapeAll } from "../http/percent.ts";

export interface Part {
  name: string;
  content: string | Uint8Array;
  type?: string;
  filename?: string;
}

/** As browsers write names: UTF-8, with only the quote and line breaks escaped. A backslash would escape the quote. */
const quoted = (text: string): string => `"${text.replace(/["\r\n\\]/g, escapeAll)}"`;

/** RFC 7578. Unlike `FormData`, it leaves line ends in text alone and can give a field a type without a file name. */
export function writeMultipart(mediaType: string, parts: Part[]): { type: string; content: Uint8Array } {
  // No content can hold its own hash, and the same parts make the same request, to which a consent is bound.
  const hash = parts.reduce((sum, { content }) => sum.update(content), createHash("sha256"));
  const boundary = hash.digest("hex").slice(0, 40);
  const chunks = parts.flatMap(({ name, content, type, filename }) => [
    `--${boundary}`,
    name || filename ? `\r\nContent-Disposition: ${name ? `form-data; name=${quoted(name)}` : "attachment"}` : "",
    !filename ? "" : `; filename=${quoted(filename)}`,
    type === undefined ? "" : `\r\nContent-Type: ${type}`,
    "\r\n\r\n",
    content,
    "\r\n",
  ]);
  const bytes = [...chunks, `--${boundary}--\r\n`].map((chunk) =>
    typeof chunk === "string" ? Buffer.from(chunk) : chunk,
  );
  // RFC 2387 wants the type of the root.
  const root = /related/i.test(mediaType) ? `; type="${essenceOf(parts[0]?.type ?? "text/plain")}"` : "";
  return { type: `${essenceOf(mediaType)}; boundary=${boundary}${root}`, content: Buffer.concat(bytes) };
}
