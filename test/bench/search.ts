// npm run bench:search -- NAME DOCUMENT [tuning|phrases|held-out]
// How often search puts the wanted action in its top five, on the model-labelled requests in search/.
// `phrases` are the short ones that a program passes to help(), where the first match counts.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { planServer } from "../../generator/plan/plan.ts";
import { loadProject } from "../../generator/project/project.ts";
import { lastStep } from "../../templates/model/plan/action.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import { createSearch } from "../../templates/runtime/catalog/search.ts";

const [name, spec, set = "tuning"] = parseArgs({ allowPositionals: true }).positionals;
if (!name || !spec || !["tuning", "phrases", "held-out"].includes(set)) {
  console.error("Usage: npm run bench:search -- NAME DOCUMENT [tuning|phrases|held-out]");
  process.exit(2);
}

const requests = JSON.parse(readFileSync(new URL(`search/${name}.${set}.json`, import.meta.url), "utf8"));
const { plan } = planServer(await loadProject({ spec, name }));
const entries = Object.entries(plan.actions).flatMap(([domain, actions]) =>
  Object.entries(actions).map(([name, action]) => ({ domain, name, action })),
);
const started = performance.now();
const search = createSearch(entries, (name) => plan.schemas[name]);
const indexing = Math.round(performance.now() - started);

let [first, topFive] = [0, 0];
for (const { request, operations } of requests) {
  const found = search(request, 5).matches.map(({ entry }) => entry);
  const rank = found.findIndex(({ action }) => operations.includes(operationKey(lastStep(action).operation)));
  if (rank === 0) first++;
  if (rank >= 0) topFive++;
  // A held-out request stays unseen, so that nobody tunes on it.
  else if (set !== "held-out") console.log(`missed "${request}": ${found.map((entry) => entry.name).join(" ")}`);
}
const share = (count) => `${count}/${requests.length} (${Math.round((100 * count) / requests.length)}%)`;
console.log(`${name} ${set}: top five ${share(topFive)}, first ${share(first)}; indexed in ${indexing} ms`);
