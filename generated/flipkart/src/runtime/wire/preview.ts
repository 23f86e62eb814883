import type { Secrets } from "../http/secrets.ts";
import type { Draft } from "./request.ts";

const BODY_LENGTH = 1500;

/** A hook or an argument may supply a secret that this server does not know as one. */
const SENSITIVE = /auth|token|secret|password|cookie|signature|api-?key/;

/** Method, URL, the headers particular to this call, and the body. */
export function previewRequest({ request, outline }: Draft, usual: Record<string, string>, secrets: Secrets): string {
  const { method, url, headers, body = "" } = request;
  const particular = Object.entries(headers)
    .filter(([name, value]) => name !== "content-type" && usual[name] !== value)
    .map(([name, value]) => `${name}: ${SENSITIVE.test(name) ? "[redacted]" : value}`);
  const content = secrets.redact(outline ?? (typeof body === "string" ? body : `(${body.length} bytes)`));
  const rest = content.length - BODY_LENGTH;
  const shown = rest > 0 ? `${content.slice(0, BODY_LENGTH)}… (${rest} more characters)` : content;
  return [secrets.redact([`${method} ${url}`, ...particular].join("\n")), shown].filter(Boolean).join("\n");
}
