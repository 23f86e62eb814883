import { compact, isObject } from "../../templates/model/json.ts";
import type { OAuthScheme, Scheme } from "../../templates/model/plan/scheme.ts";
import type { Api } from "./api.ts";
import { type Document, quote } from "./document/document.ts";
import { child, entries, type Part, textOf } from "./document/part.ts";

/** OpenAPI 3's names of the flows, each with Swagger 2's. */
const FLOWS = {
  clientCredentials: "application",
  authorizationCode: "accessCode",
  password: "password",
  deviceAuthorization: "",
};

function readOAuth(part: Part): OAuthScheme {
  const [client, code, password, device] = Object.entries(FLOWS).map(
    ([name, older]) => (child(part, "flows", name) ?? (part.node.flow === older ? part : undefined))?.node,
  );
  const withToken = (...flows: (typeof client)[]) => flows.find((flow) => textOf(flow?.tokenUrl));
  const [first, user] = [withToken(client, code, password, device, part.node), withToken(code, password, device)];
  const [tokenUrl, userTokenUrl] = [textOf(first?.tokenUrl), textOf(user?.tokenUrl)];
  const discoveryUrl = textOf(part.node.openIdConnectUrl) ?? textOf(part.node.oauth2MetadataUrl);
  const scopes = isObject(user?.scopes) ? Object.keys(user.scopes).sort() : [];
  return compact({
    type: "oauth2",
    tokenUrl,
    userTokenUrl: userTokenUrl === tokenUrl ? undefined : userTokenUrl,
    refreshUrl: textOf(user?.refreshUrl) ?? textOf(first?.refreshUrl),
    authorizationUrl: textOf(code?.authorizationUrl),
    deviceUrl: textOf(device?.deviceAuthorizationUrl),
    discoveryUrl,
    takesPassword: password ? true : undefined,
    needsUser: (first || discoveryUrl) && !client ? true : undefined,
    offlineScope: scopes.find((scope) => /^offline(?:[._]access)?$/.test(scope)),
  });
}

/** A text says why the scheme cannot be served. */
function readHttp(scheme: string): Scheme | string {
  const word = scheme.toLowerCase();
  if (word === "basic" || word === "bearer") return { type: word };
  // Any other is a word before the credential, as in `Token abc`.
  if (/^(digest|negotiate|ntlm|hoba|mutual|oauth|scram.*|aws.*)$|[^\w-]/.test(word))
    return `is ${quote(scheme)}, which needs a handshake or a signature`;
  return { type: "apiKey", in: "header", name: "Authorization", prefix: `${scheme} ` };
}

function readScheme(part: Part): Scheme | string {
  const { node } = part;
  const type = textOf(node.type)?.toLowerCase();
  if (type === "oauth2" || type === "openidconnect") return readOAuth(part);
  if (type === "http") return readHttp(textOf(node.scheme) ?? "bearer");
  if (type === "basic" || type === "bearer") return { type };
  if (type !== "apikey") return "is of no known type";
  const name = textOf(node.name);
  const place = textOf(node.in)?.toLowerCase() ?? "header";
  const known = place === "header" || place === "query" || place === "cookie";
  return name && known ? { type: "apiKey", in: place, name } : "lacks the name or the place of its key";
}

/** Why a scheme that is kept may still not do what its user expects. */
function shortcoming(scheme: Scheme, { node }: Part): string | undefined {
  if (/sigv4|\bhmac\b/i.test(`${textOf(node["x-amazon-apigateway-authtype"])} ${textOf(node.description)}`))
    return scheme.type === "apiKey"
      ? "seems to need each request signed, and a server sends only a fixed value"
      : undefined;
  if (scheme.type !== "oauth2" || scheme.tokenUrl || scheme.discoveryUrl) return undefined;
  return "names no token URL, as with the implicit flow, so a server takes only a ready access token";
}

/** The schemes that carry a credential, and the names of those that a client certificate satisfies. */
export function readSchemes(document: Document): { schemes: Api["schemes"]; certified: string[] } {
  const declared = child(document.root, "components", "securitySchemes") ?? child(document.root, "securityDefinitions");
  const parts = entries(document.follow(declared)).flatMap(([name, listed]) => {
    const part = document.follow(listed);
    return part ? { name, part, byCertificate: textOf(part.node.type)?.toLowerCase() === "mutualtls" } : [];
  });
  const read = parts.flatMap((each) => (each.byCertificate ? [] : { ...each, scheme: readScheme(each.part) }));
  // An OAuth2 scheme without a token URL uses the tokens of one that has it.
  const hasIssuer = read.some(({ scheme }) => typeof scheme !== "string" && "tokenUrl" in scheme);
  const schemes = read.flatMap(({ name, part, scheme }) => {
    const warn = (text: string): void =>
      document.warn("bad-scheme", `The security scheme ${quote(name)} ${text}.`, part);
    if (typeof scheme === "string") {
      warn(`${scheme}. It is unsupported, and is left out`);
      return [];
    }
    const flaw = scheme.type === "oauth2" && hasIssuer ? undefined : shortcoming(scheme, part);
    if (flaw) warn(flaw);
    return [[name, compact({ ...scheme, description: textOf(part.node.description) })]];
  });
  const certified = parts.filter(({ byCertificate }) => byCertificate).map(({ name }) => name);
  return { schemes: Object.fromEntries(schemes), certified };
}
