import assert from "node:assert/strict";
import { evaluate } from "../../templates/model/expression.ts";
import { withValueAt } from "../../templates/model/json.ts";
import { callerOf } from "../support/connect.ts";
import type { Api } from "./apis/listen.ts";
import { send } from "./document.ts";
import { missingFacts } from "./facts.ts";
import { definitionsOf, type Turn, totalInput, turnTokens } from "./ledger.ts";
import type { Agent, Conversation, Facts, Step, Task } from "./task.ts";

/** A step with the API's own page size set, so that a server that passes replies on gets no more than is asked for. */
export const sized = (step: Step): Step =>
  step.first?.input ? withValueAt(step, step.first.input, step.first.count) : step;

const includes = (whole, part): boolean =>
  typeof part === "object"
    ? Object.entries(part).every(([key, value]) => includes(whole?.[key], value))
    : String(whole) === String(part);

/** One task from fresh data. It throws unless every fact was shown and every write reached the API, once. */
async function play(task: Task, agent: Agent, api: Api) {
  const turns: Turn[] = [];
  const learnt: Facts[] = [];
  const conversation: Conversation = {
    results: [],
    async call(name, args, assumed) {
      const { text: result, isError } = assumed ? { text: assumed } : await callerOf(agent.client)(name, args);
      assert.ok(!isError, `${name} failed: ${result}`);
      turns.push({ call: JSON.stringify({ name, arguments: args }), result });
      conversation.results.push(result);
      return result;
    },
  };

  function replyToWrite({ operation, path = {}, body = {} }: Step) {
    const arrived = api.log.filter(({ request }) => request.operation === operation);
    assert.ok(arrived.length === 1 && includes(arrived[0].request, { path, body }), `${operation} did not arrive`);
    return JSON.parse(arrived[0].answer.body);
  }

  async function take(step: Step): Promise<Facts> {
    const read = step.writes ? undefined : await send(api.origin, sized(step));
    const facts = (): Facts => evaluate(step.facts, read ?? replyToWrite(step)).slice(0, step.first?.count);
    if (agent.annotated && step.annotated === "lookup") return facts();
    const missing = (results: string[]) => missingFacts(facts(), results);
    const results = await agent.perform(step, conversation, missing);
    assert.ok(facts().length >= (step.first?.count ?? 1), `The API has too little for ${step.operation}`);
    assert.deepEqual(missing(results).fields, [], `${task.title}: facts are missing from\n${results.join("\n")}`);
    learnt.push(facts());
    return facts();
  }

  api.reset();
  await task.run(take);
  return { turns, learnt };
}

export type Score = Awaited<ReturnType<typeof score>>;

/** An agent's total input for each task, and over all of them. */
export async function score(agent: Agent, tasks: Task[], api: Api) {
  const definitions = await definitionsOf(agent.client);
  const rows = [];
  for (const task of tasks) {
    const played = await play(task, agent, api);
    const tokens = played.turns.map(turnTokens);
    const [read, whole] = [totalInput(definitions.read, tokens), totalInput(definitions.whole, tokens)];
    rows.push({ task, ...played, read, whole });
  }
  const sum = (key: string): number => rows.reduce((total, row) => total + (row.task.aside ? 0 : row[key]), 0);
  return { definitions, rows, read: sum("read"), whole: sum("whole") };
}
