// A process for server.test.ts: writes the given files into a folder, and kills itself before its Nth rename.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { exclusively } from "../../generator/emit/folder/exclusive.ts";
import { writeFolder } from "../../generator/emit/folder/write.ts";

const [files, out, fatal] = process.argv.slice(2);
const { renameSync } = fs;
let renames = 0;
fs.renameSync = (from, to) => {
  if (++renames === Number(fatal)) process.kill(process.pid, "SIGKILL");
  renameSync(from, to);
};
syncBuiltinESMExports();

await exclusively(out, () => writeFolder(out, new Map(Object.entries(JSON.parse(fs.readFileSync(files, "utf8"))))));
