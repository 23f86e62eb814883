// Builds dist/. With --package it starts afresh, and adds the type declarations of the programmatic API.
import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");
const forPackage = process.argv.includes("--package");

// Chunks lie beside the entry points: one folder below the package's root, where generator/package.ts expects to be.
const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: { cli: "generator/cli/main.ts", index: "generator/index.ts" },
  outdir: dist,
  bundle: true,
  splitting: true,
  packages: "external",
  format: "esm",
  platform: "node",
  target: "node20.19",
  write: false,
});

if (forPackage) rmSync(dist, { recursive: true, force: true });
mkdirSync(dist, { recursive: true });

// Each file appears whole, and chunks (named by content) before the entry points, so builds and runs may overlap.
const isEntry = ({ path }) => /[\\/](cli|index)\.js$/.test(path);
for (const file of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) {
  const draft = `${file.path}.${process.pid}`;
  writeFileSync(draft, file.contents, { mode: file.text.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(draft, file.path);
}

if (forPackage) {
  const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
  execFileSync(process.execPath, [tsc, "--project", join(root, "scripts", "tsconfig.types.json")], {
    stdio: "inherit",
  });
}
