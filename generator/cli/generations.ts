import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { byText } from "../../templates/model/words.ts";
import type { Diagnostic } from "../base/problem.ts";
import type { Generation } from "../generate.ts";
import { serversUnder } from "../lock/folder.ts";
import { readLock } from "../lock/read.ts";
import { isWeb } from "../openapi/document/location.ts";
import { findSources, isAnnotationFile } from "../project/sources.ts";
import { diagnosticsOf } from "./diagnostics.ts";
import { type Given, Misuse, optionFor } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { shortPath } from "./shell.ts";
import { printAside, printJson } from "./terminal.ts";

const FOLDER = "specs";

/** A run for one server. With `errors` it has a generation only if it got as far as comparing with the folder. */
export interface Outcome {
  given: Given;
  generation?: Generation;
  errors: Diagnostic[];
}

/** Runs `work` for the spec that was given, or else for every server here, even after one has failed. */
export async function forEachServer(
  all: Given,
  label: string,
  work: (given: Given) => Promise<Generation>,
  show: (outcome: Outcome) => void,
): Promise<Outcome[]> {
  // A run is over before V8's inlining pays for itself: without it, it needs a fifth less processor time.
  setFlagsFromString("--no-turbo-inlining");
  const outcomes: Outcome[] = [];
  for await (const given of all.spec === undefined ? serversHere(all, outcomes) : [all]) {
    const outcome: Outcome = await withProgress(label, () => work(given)).then(
      (generation) => ({ given, generation, errors: generation.blockers }),
      (error) => ({ given, errors: diagnosticsOf(error) }),
    );
    outcomes.push(outcome);
    if (!all.json) show(outcome);
  }
  const servers = outcomes.map(({ generation, errors }) => ({ ...generation, errors }));
  if (all.json) printJson(all.spec === undefined ? { servers } : { ...servers[0] });
  return outcomes;
}

/** One for each annotation file in specs/, then each other server in generated/. `done` grows as they are run. */
async function* serversHere(given: Given, done: Outcome[]): AsyncGenerator<Given> {
  const particular = (["out", "name", "annotations", "overlay"] as const).find(
    (flag) => given[optionFor(flag)] !== undefined,
  );
  if (particular) throw new Misuse(`--${particular} is about one server, so it needs a SPEC.`);
  const files = existsSync(FOLDER) ? readdirSync(FOLDER).filter(isAnnotationFile) : [];
  const folders = serversUnder(resolve("."));
  if (files.length + folders.length === 0)
    throw new Misuse(`There is no ${FOLDER}/*.mcp.yaml or generated server here, so name a document's file or URL.`);
  const annotated = files.sort(byText).map((file) => ({ ...given, spec: join(FOLDER, file) }));
  if (given.headers?.length) await requireOneOrigin(annotated);
  yield* annotated;

  for (const out of folders.filter((folder) => !done.some(({ generation }) => generation?.out === folder))) {
    const { spec = "", annotations } = readLock(out)?.lock ?? {};
    const specs = [spec].flat();
    const annotationFile = annotations && resolve(out, annotations);
    if (done.some(({ given, generation }) => !generation && resolve(String(given.spec)) === annotationFile)) continue;
    // A lock keeps a URL without its credentials and query, so it may not lead to the same document.
    if (specs.some(isWeb))
      printAside([`Passed over ${shortPath(out)}, which was made from a URL. Give that URL as SPEC.`]);
    else yield { ...given, spec: specs.map((each) => shortPath(resolve(out, each))), out };
  }
}

/** A header that is meant for one API's host must not reach another's. */
async function requireOneOrigin(runs: Given[]): Promise<void> {
  // A faulty annotation file is reported by its own run, which fetches nothing.
  const sources = await Promise.all(runs.map((run) => findSources(run).catch(() => undefined)));
  const urls = sources.flatMap((each) => each?.specs.find((spec) => isWeb(spec) && URL.canParse(spec)) ?? []);
  if (new Set(urls.map((url) => new URL(url).origin)).size > 1)
    throw new Misuse(`--header is for one origin, and the documents of ${FOLDER}/ are on several. Name one SPEC.`);
}
