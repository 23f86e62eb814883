// tsx test/bench/trial/prove.ts [SUITE [SET [TASK…]]]
// Proves the judges: a task's reference solution must pass, and a run that does nothing must fail.
import { SUITES } from "./suites.ts";
import { faultsOf } from "./task.ts";

const [onlySuite, onlySet, ...onlyTasks] = process.argv.slice(2);
for (const [name, suite] of Object.entries(SUITES))
  for (const [set, tasks] of Object.entries(suite.sets)) {
    if ((onlySuite ?? name) !== name || (onlySet ?? set) !== set) continue;
    for (const task of tasks.filter(({ id }) => onlyTasks.length === 0 || onlyTasks.includes(id))) {
      const api = await suite.open();
      if (task.change) suite.prepare?.();
      const answer = JSON.stringify(await task.solve(api.send)) ?? "";
      const faults = faultsOf(task, api.before, await api.finish(), answer);
      if (faultsOf(task, api.before, api.before, "Done.").length === 0) faults.push("doing nothing passes");
      console.log(`${name} ${task.id}: ${faults.slice(0, 3).join("; ") || "proved"}`);
      if (faults.length > 0) process.exitCode = 1;
    }
  }
process.exit();
