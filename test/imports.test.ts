import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** The folders of each relative import in the source, the importer's first. Types count too. */
const imports = ["generator", "templates"].flatMap((root) =>
  readdirSync(root, { recursive: true })
    .map((path) => posix.join(root, path.replaceAll("\\", "/")))
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) =>
      [...readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, target]) =>
        [file, posix.join(file, "..", target)].map(posix.dirname),
      ),
    ),
);

/** The same two folders, cut off just below the folder that holds both. */
function branches(folders) {
  const [a, b] = folders.map((folder) => folder.split("/"));
  const shared = a.findIndex((name, at) => name !== b[at]);
  return shared < 0 || shared >= b.length ? folders : [a, b].map((path) => path.slice(0, shared + 1).join("/"));
}

test.each([
  ["by their own files", imports],
  ["by the folders within them", imports.map(branches)],
])("no two folders import each other %s", (_, pairs) => {
  const edges = new Set(pairs.filter(([from, to]) => from !== to).map((pair) => pair.join(" > ")));
  expect(edges.size).toBeGreaterThan(50);
  expect([...edges].filter((edge) => edges.has(edge.split(" > ").reverse().join(" > ")))).toEqual([]);
});
