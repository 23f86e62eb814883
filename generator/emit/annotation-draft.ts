import { dirname } from "node:path";
import { stringify } from "yaml";
import { lastStep } from "../../templates/model/plan/action.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import type { Plan } from "../../templates/model/plan/plan.ts";
import { clip } from "../../templates/model/words.ts";
import type { Project } from "../annotations/project.ts";
import { ANNOTATION_SCHEMA } from "../base/package.ts";
import type { Diagnostic } from "../base/problem.ts";
import { relativePath } from "../lock/folder.ts";
import { oneOrList } from "../lock/recall.ts";
import { isWeb, publicUrl } from "../openapi/document/location.ts";
import { readAuthOption } from "../plan/auth/given.ts";

const GUIDE = `# The automatic plan, as a start. Rename, move or delete anything: what is left out is planned automatically.
# Beside its operation, an action may have, among other keys:
#
#   description: Search by state   # Replaces the document's summary
#   everyday: true                 # Gets its signature before other actions do
#   risk: destructive              # read, write or destructive
#   max_tokens: 400                # Generation stops if its result costs more
#   columns:                       # What its result shows, as JMESPath over one item
#     id: id
#     owner: owner.name`;

const yaml = (value: unknown): string[] =>
  stringify(value, { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, singleQuote: false })
    .trimEnd()
    .split("\n");

const indented = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);

/** On one line, so that a document's text cannot leave the comment. */
const comment = (text: string): string => `# ${clip(text.replace(/\p{C}/gu, " "), 110)}`;

const section = (key: string, lines: string[]): string[] => [`${yaml(key)}:`, ...indented(lines)];

/** A member of a query that says which document is wanted. Any other might be a credential. */
const SELECTOR =
  /^(?:(?:api[-_]?)?(?:version|v)|format|output|type|group|module|ref|branch|tags?|lang|language|locale|raw|download)(?:=|$)/i;

function safeToCommit(spec: string): string {
  const url = new URL(spec);
  const kept = url.search
    .slice(1)
    .split("&")
    .filter((pair) => SELECTOR.test(pair));
  return publicUrl(url) + (kept.length > 0 ? `?${kept.join("&")}` : "");
}

/** A warning for each URL that the annotation file does not give whole. */
export function shortenedSources({ specs }: Project, place: string): Diagnostic[] {
  const shortened = specs.filter(
    (spec) => isWeb(spec) && safeToCommit(spec) !== new URL(spec).href.replace(/#.*/s, ""),
  );
  return shortened.map((spec) => ({
    code: "shortened-url",
    message: `The login or the query of ${publicUrl(new URL(spec))} may hold a secret, so "spec:" has only ${safeToCommit(spec)}. Add to it what is no secret, and pass the rest with --header or by giving the whole URL with --annotations.`,
    place,
  }));
}

/** The text of an annotation file, to be kept at `file`, that gives this automatic plan again. */
export function draftAnnotations(plan: Plan, project: Project, file: string): string {
  const { budget, maxTools, include, exclude, auth } = project.options;
  const { layout } = plan.index;
  const folder = dirname(file);
  const settings = {
    name: project.name,
    spec: oneOrList(project.specs.map((spec) => (isWeb(spec) ? safeToCommit(spec) : relativePath(folder, spec)))),
    overlays: project.overlays.length > 0 ? project.overlays.map((file) => relativePath(folder, file)) : undefined,
    budget,
    max_tools: layout === "code" ? undefined : maxTools,
    layout,
    include,
    exclude,
    auth: auth && Object.fromEntries([readAuthOption(auth)]),
  };
  const tools = Object.entries(plan.index.domains).flatMap(([domain, entry], at) => {
    const actions = Object.entries(plan.actions[domain] ?? {}).flatMap(([name, action]) => {
      const { operation, risk } = lastStep(action);
      return [
        comment(`${action.description ?? ""} (${risk})`),
        ...section(name, yaml({ operation: operationKey(operation) })),
      ];
    });
    const tool = section(domain, [...yaml({ description: entry.description }), ...section("actions", actions)]);
    return at === 0 ? tool : ["", ...tool];
  });
  const schema = `# yaml-language-server: $schema=${relativePath(folder, ANNOTATION_SCHEMA)}`;
  return [schema, "#", GUIDE, "", ...yaml(settings), "", ...section("tools", tools), ""].join("\n");
}
