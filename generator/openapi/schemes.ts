import { compact } from "../../templates/model/json.ts";
import type { OAuthScheme, Scheme } from "../../templates/model/plan/scheme.ts";
import type { Api } from "./api.ts";
import type { Document } from "./document/document.ts";
import { child, entries, type Part, textOf } from "./document/part.ts";

/** The flows that a server can use by itself come first. */
const FLOWS = ["clientCredentials", "authorizationCode", "password"];

function readOAuth(part: Part): OAuthScheme {
  const flow = [...FLOWS.map((name) => child(part, "flows", name)), part].find((each) => textOf(each?.node.tokenUrl));
  const needsUser =
    (flow && !child(part, "flows", "clientCredentials") && part.node.flow !== "application") || undefined;
  return compact({
    type: "oauth2",
    tokenUrl: textOf(flow?.node.tokenUrl),
    refreshUrl: textOf(flow?.node.refreshUrl),
    needsUser,
  });
}

function readHttp(scheme: string): Scheme | undefined {
  const word = scheme.toLowerCase();
  if (word === "basic" || word === "bearer") return { type: word };
  // These need a handshake or a signature. Any other is a word before the credential, as in `Token abc`.
  if (/^(digest|negotiate|ntlm|hoba|mutual|oauth|scram.*|aws.*)$|[^\w-]/.test(word)) return undefined;
  return { type: "apiKey", in: "header", name: "Authorization", prefix: `${scheme} ` };
}

function readScheme(part: Part): Scheme | undefined {
  const { node } = part;
  const type = textOf(node.type)?.toLowerCase();
  if (type === "oauth2" || type === "openidconnect") return readOAuth(part);
  if (type === "http") return readHttp(textOf(node.scheme) ?? "bearer");
  if (type === "basic" || type === "bearer") return { type };
  const name = textOf(node.name);
  const place = textOf(node.in)?.toLowerCase() ?? "header";
  const known = place === "header" || place === "query" || place === "cookie";
  return type === "apikey" && name && known ? { type: "apiKey", in: place, name } : undefined;
}

export function readSchemes(document: Document): Api["schemes"] {
  const declared = child(document.root, "components", "securitySchemes") ?? child(document.root, "securityDefinitions");
  return Object.fromEntries(
    entries(document.follow(declared)).flatMap(([name, listed]) => {
      const part = document.follow(listed);
      const scheme = part && readScheme(part);
      if (part && !scheme)
        document.warn("bad-scheme", "This security scheme is incomplete or unsupported, and is left out.", part);
      return scheme ? [[name, compact({ ...scheme, description: textOf(part.node.description) })]] : [];
    }),
  );
}
