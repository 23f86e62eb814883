import { isObject, type Json, type JsonObject, toText } from "../json.ts";
import type { Body, Operation, Values } from "./operation.ts";

/** A media type without its parameters, in lower case. */
export const essenceOf = (mediaType: string): string =>
  mediaType
    .replace(/[;,].*/s, "")
    .trim()
    .toLowerCase();

export const isContentType = (name: string): boolean => /^(?:header\.)?content-type$/i.test(name);

/** RFC 7396, and its strategic variant, which also merges some lists. */
export const isMergePatch = ({ mediaType }: Pick<Body, "mediaType">): boolean => /merge-patch/i.test(mediaType);
export const isStrategicPatch = ({ mediaType }: Pick<Body, "mediaType">): boolean => /strategic-merge/i.test(mediaType);

/** RFC 6902. */
export const isJsonPatch = (value: Json): value is JsonObject[] =>
  Array.isArray(value) && value.every((edit) => isObject(edit) && typeof edit.op === "string" && "path" in edit);

export const isRaw = ({ kind }: Body): boolean => kind === "text" || kind === "binary";

/** Every form that an operation's body can take, the default first. */
export function bodiesOf({ body }: Pick<Operation, "body">): Body[] {
  return body ? [body, ...(body.others ?? []).map((other) => ({ schema: body.schema, ...other }))] : [];
}

/** Whether the media type changes what a body holds or means, and not only how it is written. */
export const typeMatters = ({ body }: Operation): boolean =>
  !!body?.others?.some(({ schema, mediaType }) => schema || /patch/i.test(mediaType + body.mediaType));

export const bodyOfType = (operation: Operation, mediaType: string): Body | undefined =>
  bodiesOf(operation).find((body) => body.mediaType === mediaType) ??
  bodiesOf(operation).find((body) => essenceOf(body.mediaType) === essenceOf(mediaType));

/** The form in which a request's body goes out. XML, YAML or lines that come ready as text are sent as they are. */
export function bodyOf(operation: Operation, values: Values): Body | undefined {
  const [, named] = Object.entries(values.header ?? {}).find(([name]) => isContentType(name)) ?? [];
  const body = (named ? bodyOfType(operation, toText(named)) : undefined) ?? operation.body;
  const isReady = typeof values.body === "string" && /^(?:xml|yaml|lines)$/.test(body?.kind ?? "");
  return body && isReady ? { ...body, kind: "text", schema: { type: "string" } } : body;
}
