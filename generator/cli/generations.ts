import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { byText } from "../../templates/model/words.ts";
import type { Diagnostic } from "../base/problem.ts";
import type { Generation } from "../generate.ts";
import { diagnosticsOf } from "./diagnostics.ts";
import { type Given, Misuse } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { printJson } from "./terminal.ts";

const FOLDER = "specs";

/** A run for one server. With `errors` it has a generation only if it got as far as comparing with the folder. */
export interface Outcome {
  given: Given;
  generation?: Generation;
  errors: Diagnostic[];
}

/** Runs `work` for the spec that was given, or else for every annotation file in specs/, even after one has failed. */
export async function forEachServer(
  all: Given,
  label: string,
  work: (given: Given) => Promise<Generation>,
  show: (outcome: Outcome) => void,
): Promise<Outcome[]> {
  // A run is over before V8's inlining pays for itself: without it, it needs a fifth less processor time.
  setFlagsFromString("--no-turbo-inlining");
  const outcomes: Outcome[] = [];
  for (const given of all.spec === undefined ? annotated(all) : [all]) {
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

function annotated(given: Given): Given[] {
  const particular = (["out", "name", "annotations"] as const).find((flag) => given[flag] !== undefined);
  if (particular) throw new Misuse(`--${particular} is about one server, so it needs a SPEC.`);
  const files = existsSync(FOLDER) ? readdirSync(FOLDER).filter((file) => file.endsWith(".mcp.yaml")) : [];
  if (files.length === 0) throw new Misuse(`There is no ${FOLDER}/*.mcp.yaml here, so name a document's file or URL.`);
  return files.sort(byText).map((file) => ({ ...given, spec: join(FOLDER, file) }));
}
