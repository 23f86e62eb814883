import { handlesOf } from "../../../templates/runtime/handles/handles.ts";
import { memoryStore } from "../../../templates/runtime/handles/memory.ts";
import { firstPage } from "../../../templates/runtime/paging/size.ts";
import { present, resume } from "../../../templates/runtime/results/present.ts";

const stepWith = (step = {}) => ({
  name: "list",
  risk: "read",
  operation: { method: "GET", path: "/lamps", parameters: [], security: [], reply: { status: 200 } },
  ...step,
});

/** An action in front of `answer(exchange)`, which gives the members of a reply. Handles are kept for real. */
export function stage(answer, { step: given = {}, action = {}, store = memoryStore(), ...rest } = {}) {
  const step = stepWith(given);
  const sent = [];
  async function send(exchange) {
    sent.push(exchange);
    const url = exchange.link ?? `http://api.test/v1${step.operation.path}`;
    return { status: 200, url, headers: {}, size: 0, ...(typeof answer === "function" ? answer(exchange) : answer) };
  }
  const presentation = {
    key: "lamps.list",
    name: "test",
    action: { popularity: 0, steps: [step], ...action },
    send,
    handles: handlesOf(store, "me"),
    caller: { id: "me", remote: false },
    env: {},
    lookup: () => undefined,
    ...rest,
  };
  function read({ content, isError = false }) {
    const text = content.flatMap((block) => block.text ?? []).join("\n");
    return { content, isError, text, cursor: /More: params=\{"cursor":"(c\d+)"\}$/.exec(text)?.[1] };
  }
  async function call(view = {}, values = {}) {
    const exchange = { step, values: firstPage(step, values, view, presentation.action.rows) };
    return read(await present({ ...presentation, view }, exchange, await send(exchange)));
  }
  const follow = async (cursor, view = {}, other = {}) =>
    read(await resume({ ...presentation, view, ...other }, cursor));
  async function walk(view = {}, values = {}) {
    const results = [await call(view, values)];
    while (results.at(-1).cursor) {
      if (results.length > 500) throw new Error("The cursors never end");
      results.push(await follow(results.at(-1).cursor));
    }
    return results;
  }
  return { step, presentation, send, sent, call, follow, walk };
}

export const lamps = (count) => Array.from({ length: count }, (_, at) => ({ id: at + 1, name: `lamp-${at + 1}` }));

export const idsIn = (results) =>
  [results].flat().flatMap(({ text }) => [...text.matchAll(/lamp-(\d+)/g)].map(([, id]) => Number(id)));

export const withoutHandles = (text) => text.replace(/c\d{6}/g, "C");
