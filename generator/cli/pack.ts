import { existsSync, readFileSync, statSync } from "node:fs";
import { put } from "../../templates/server/build.ts";
import { figure } from "../base/numbers.ts";
import { problem } from "../base/problem.ts";
import { bundleOf } from "../emit/bundle.ts";
import { type Given, Misuse, namesFolder } from "./flags.ts";
import { planOfFolder } from "./server-folder.ts";
import { print, styled } from "./terminal.ts";

/** A zip file names its first entry 30 bytes in, and in a bundle of ours that is the manifest. */
const isReplaceable = (file: string): boolean =>
  statSync(file).isFile() && /^(?:$|PK.{28}manifest\.json)/s.test(readFileSync(file).toString("latin1", 0, 43));

export async function run({ out, ...given }: Given): Promise<number> {
  if (!namesFolder(given))
    throw new Misuse(`pack takes a generated server's folder, and ${given.spec} is none. mcp-gen from makes one.`);
  const { index } = planOfFolder(given.spec);
  const file = out ?? `${index.name}.mcpb`;
  if (existsSync(file) && !isReplaceable(file))
    throw problem("exists", "is not an earlier bundle, so it is left alone. Give --out another file.", file);
  const bundle = await bundleOf(given.spec, index);
  try {
    put(file, bundle);
  } catch (error) {
    throw problem("cannot-write", `cannot be written (${(error as NodeJS.ErrnoException).code}).`, file);
  }
  print([
    styled("green", `Wrote ${file} (${figure(Math.ceil(bundle.length / 1000))} kB).`),
    "Open it in Claude Desktop, which asks for its settings. While they are blank, it answers with mock data.",
  ]);
  return 0;
}
