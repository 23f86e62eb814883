import { compact } from "../../templates/model/json.ts";
import { essenceOf } from "../../templates/model/plan/bodies.ts";
import type { ExpectedReply, Operation } from "../../templates/model/plan/operation.ts";
import type { Document } from "./document/document.ts";
import { child, entries, type Part, textOf, textsOf } from "./document/part.ts";
import { acceptOf, bestMediaType } from "./media.ts";

/** How a document describes a redirect that is no outcome of the request. */
const DIVERTS = /log.?[io]n|sign.?[io]n|auth|error|fail|invalid|denied|expired|\bnot\b|\bmoved\b/i;

/** The reply with what its responses say about headers: those to ask with, those to show, and redirects. */
export function withHeaders(reply: ExpectedReply, document: Document, operation: Part): ExpectedReply {
  const responses = entries(document.follow(child(operation, "responses"))).map(([code, part]) => ({
    code,
    response: document.follow(part),
  }));
  const hasSuccess = responses.some(({ code }) => code.startsWith("2"));
  const redirects = responses.filter(({ code, response }) =>
    hasSuccess
      ? code === "303" || (code === "302" && !DIVERTS.test(textOf(response?.node.description) ?? ""))
      : /^30[0-378]$/.test(code),
  );
  const successes = responses.filter(({ code }) => (hasSuccess ? code.startsWith("2") : code === "default"));
  const namesUnder = (key: string, list: typeof responses): string[] =>
    list.flatMap(({ response }) => Object.keys(child(response, key)?.node ?? {}));
  const headers = new Set(namesUnder("headers", [...successes, ...redirects]).map((name) => name.toLowerCase()));

  const content = namesUnder("content", successes);
  const offered = content.length > 0 ? content : textsOf(operation.node.produces ?? document.root.node.produces);
  const best = bestMediaType(offered);
  // A file's type may be only our guess for a wildcard.
  const isGuess = reply.mediaType === "application/octet-stream" && best?.includes("*");
  const first = isGuess && best ? essenceOf(best).replace(/^(?![\w*]+\/[\w.+*-]+$).*/s, "*/*") : reply.mediaType;
  const accept = first && acceptOf(first, best ? offered : ["*/*"]);
  return compact({
    ...reply,
    accept: accept === reply.mediaType ? undefined : accept,
    headers: headers.size > 0 ? [...headers].sort() : undefined,
    redirects: redirects.length > 0 ? redirects.map(({ code }) => Number(code)).sort() : undefined,
  });
}

/** Where a write takes `If-Match`, the replies of its path must show their ETag, be it declared or not. */
export function expectTags(operations: Operation[]): void {
  const guarded = operations.filter(({ parameters }) => parameters.some(({ name }) => /^if-match$/i.test(name)));
  const paths = new Set(guarded.map(({ path }) => path));
  for (const { path, method, reply } of operations)
    if (paths.has(path) && method !== "DELETE") reply.headers = [...new Set([...(reply.headers ?? []), "etag"])].sort();
}
