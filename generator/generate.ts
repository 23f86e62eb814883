import type { Options } from "./base/options.ts";
import type { Diagnostic } from "./base/problem.ts";
import type { Change } from "./emit/changes/change.ts";
import { writeDist } from "./emit/dist.ts";
import { type Draft, draftServer } from "./emit/draft.ts";
import { type Example, exampleOf } from "./emit/example.ts";
import { compareFolder, type FileReport } from "./emit/folder/compare.ts";
import { exclusively } from "./emit/folder/exclusive.ts";
import { writeFolder } from "./emit/folder/write.ts";
import { type ClientConfig, clientConfig } from "./emit/render/client-config.ts";
import { LOCK, withLf } from "./lock/folder.ts";
import type { LockedOptions } from "./lock/format.ts";
import { describeSameServer, lockText } from "./lock/read.ts";
import type { Figures } from "./measure/figures.ts";

export interface GenerateOptions extends Options {
  /** `generated/NAME` when absent. */
  out?: string;
  /** Lets blocking changes through. It never lets a hand edit be overwritten. */
  accept?: boolean;
  /** `false` writes only what is committed, and leaves dist/ to `npm install`. */
  build?: boolean;
}

/** All that a run found. It is plain data, fit to print as JSON. */
export interface Generation extends Figures {
  name: string;
  /** Why the server has its layout. */
  layoutReason: string;
  /** Absolute. */
  out: string;
  warnings: Diagnostic[];
  /** Since the lock, blocking ones first. None on a first run. */
  changes: Change[];
  /** The folder as the run found it. */
  files: FileReport;
  /** What stops the run: hand edits, somebody else's folder and, unless accepted, the blocking changes. */
  blockers: Diagnostic[];
  /** The folder already holds exactly this server, and nothing blocks. */
  fresh: boolean;
  /** For the `mcpServers` of a client. */
  clientConfig: ClientConfig;
  /** A first call to try, which changes nothing. */
  example?: Example;
  /** The options that this run did not give, and took from the lock. */
  recalled: LockedOptions;
}

function report(draft: Draft, accept = false): Generation {
  const { name, out, plan, figures, warnings, changes, recalled, layoutReason } = draft;
  const { files, obstacles } = compareFolder(out, draft.files);
  const blockers = [...obstacles, ...changes.filter(({ blocking }) => blocking && !accept)];
  const fresh = blockers.length === 0 && Object.values(files).every((paths) => paths.length === 0);
  const hints = { clientConfig: clientConfig(plan.index, out), example: exampleOf(plan) };
  return { name, out, ...figures, layoutReason, warnings, changes, files, blockers, fresh, recalled, ...hints };
}

async function run(options: GenerateOptions, write: boolean): Promise<Generation> {
  for (;;) {
    const draft = await draftServer(options);
    // Where a server came from is worth recording, but no reason to fail a check.
    if (!write && draft.basis && describeSameServer(draft.basis, draft.files.get(LOCK) as string))
      draft.files.set(LOCK, withLf(draft.basis));
    const generation = report(draft, options.accept);
    const writes = write && !generation.fresh && generation.blockers.length === 0;
    const conclude = (): boolean => {
      // Another run has written meanwhile, so the pins and the changes must be worked out again.
      if (lockText(draft.out) !== draft.basis) return false;
      if (writes) writeFolder(draft.out, draft.files);
      return true;
    };
    if (!(writes ? await exclusively(draft.out, conclude) : conclude())) continue;
    if (write && options.build !== false && generation.blockers.length === 0)
      generation.warnings.push(...(await writeDist(draft.out, draft.packages)));
    return generation;
  }
}

/** Writes and builds the server, unless the result has `blockers`: then nothing is written. */
export const generate = (options: GenerateOptions): Promise<Generation> => run(options, true);

/** Writes nothing. The result is `fresh` if regenerating would change nothing. */
export const check = (options: GenerateOptions): Promise<Generation> => run({ ...options, accept: false }, false);
