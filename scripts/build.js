// Builds dist/. With --package it starts afresh, and adds the type declarations of the programmatic API.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import table from "gpt-tokenizer/bpeRanks/o200k_base";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");
const forPackage = process.argv.includes("--package");
const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

// Loaded file by file, these would take a good part of a small run.
const BUNDLED = ["@exodus/bytes", "gpt-tokenizer", "handlebars", "lossless-json", "yaml", "zod"];

// The tokenizer's 200,000 entries load much faster as JSON than as code.
const TABLE = "./o200k_base.json";
const tableAsJson = {
  name: "table-as-json",
  setup: ({ onLoad }) =>
    onLoad({ filter: /bpeRanks[\\/]o200k_base\.js$/ }, () => ({ contents: `export default require("${TABLE}");` })),
};

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: { cli: "generator/cli/main.ts", index: "generator/index.ts" },
  outdir: dist,
  bundle: true,
  splitting: true,
  external: [TABLE, ...Object.keys(dependencies).filter((name) => !BUNDLED.includes(name))],
  plugins: [tableAsJson],
  // Bundled CommonJS asks for Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  metafile: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  write: false,
});

// Some of its functions run inside QuickJS as text, so the bundler may add nothing to them (no keepNames).
const sandbox = await build({
  absWorkingDir: root,
  entryPoints: { sandbox: "templates/runtime/sandbox/worker.ts" },
  outdir: dist,
  bundle: true,
  loader: { ".wasm": "binary", ".so": "binary" },
  format: "esm",
  platform: "node",
  target: "node20.19",
  write: false,
});

if (forPackage) rmSync(dist, { recursive: true, force: true });
mkdirSync(dist, { recursive: true });

// Each file appears whole, and chunks (named by content) before the entry points, so builds and runs may overlap.
const isEntry = ({ path }) => /[\\/](cli|index)\.js$/.test(path);
const files = [{ path: join(dist, TABLE), text: JSON.stringify(table) }, ...sandbox.outputFiles, ...outputFiles];
for (const file of files.toSorted((a, b) => isEntry(a) - isEntry(b))) {
  const draft = `${file.path}.${process.pid}`;
  writeFileSync(draft, file.text, { mode: file.text.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(draft, file.path);
}

/** The licence of each package that has code in dist/. */
function licences() {
  const folders = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set(folders)].sort().flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(root, folder, name), "utf8")}`),
  );
}

if (forPackage) {
  writeFileSync(join(dist, "licenses.txt"), licences().join("\n\n"));
  const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
  execFileSync(process.execPath, [tsc, "--project", join(root, "scripts", "tsconfig.types.json")], {
    stdio: "inherit",
  });
}
