// Checks a document against the official OpenAPI schemas. Our reader is lenient, so the findings are only warnings.
import SwaggerParser from "@apidevtools/swagger-parser";
import { writeJson } from "../../../templates/model/json.ts";
import { byText, clip } from "../../../templates/model/words.ts";
import { type Diagnostic, Problem } from "../../base/problem.ts";
import type { Files } from "./files.ts";
import { displayName, fileKey } from "./location.ts";

/** One complaint of the library's schema validator. */
interface Detail {
  instancePath: string;
  keyword: string;
  message: string;
  params: { additionalProperty?: string; missingProperty?: string };
}

/** The library reads only files that we have read, and each as a copy, since it replaces `$ref`s in place. */
export async function validateDocument({ url, root, contents }: Files): Promise<Diagnostic[]> {
  // The library has no schema for this version, and would call the version itself a fault.
  if (String(root.openapi).startsWith("3.2"))
    return [{ code: "not-validated", message: "OpenAPI 3.2 cannot be validated yet.", place: displayName(url) }];
  function read(file: { url: string }): string {
    const content = contents.get(fileKey(new URL(file.url, url)));
    if (content === undefined || content instanceof Problem) throw new Error("This file was not read.");
    return writeJson(content);
  }
  const resolve = { file: false, http: false, known: { order: 1, canRead: true, read } };
  const finding = (message: string, pointer = ""): Diagnostic => ({
    code: "invalid-document",
    message: clip(message.replace(/\p{Cc}/gu, " "), 300),
    place: displayName(url) + (pointer && `#${pointer.replace(/\p{Cc}/gu, " ")}`),
  });
  try {
    await SwaggerParser.validate(url.href, JSON.parse(writeJson(root)), { resolve } as object);
    return [];
  } catch (error) {
    const { message, details } = error as Error & { details?: Detail[] };
    if (!details) return [finding(message)];
    return causes(details).map(({ instancePath, message, params }) =>
      finding([message, params.additionalProperty].filter(Boolean).join(": "), instancePath),
    );
  }
}

/** A fault also fails each alternative above it. What explains it is the first complaint at the deepest place. */
function causes(details: Detail[]): Detail[] {
  const telling = details.filter(({ keyword, params }) => keyword !== "oneOf" && params.missingProperty !== "$ref");
  const above = new Set(
    telling.flatMap(({ instancePath }) =>
      [...instancePath.matchAll(/\//g)].map(({ index }) => instancePath.slice(0, index)),
    ),
  );
  const byPlace = new Map(telling.toReversed().map((detail) => [detail.instancePath, detail]));
  return [...byPlace.values()]
    .filter(({ instancePath }) => !above.has(instancePath))
    .sort((a, b) => byText(a.instancePath, b.instancePath));
}
