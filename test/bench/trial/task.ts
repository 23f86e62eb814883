/** Sends `METHOD /path?query` to the API under its real names, and gives the reply's JSON. */
export type Send = (route: string, body?: object) => Promise<unknown>;

export interface Task {
  id: string;
  text: string;
  /** What the answer must hold, from the state before the run. */
  says?(before): (string | number | RegExp)[];
  /** What it must not hold. */
  omits?(before): (string | number)[];
  /** Edits a copy of the state into what the run must leave. A RegExp stands for any text that it fits. */
  change?(state): void;
  /** The reference solution, which gives the answer. */
  solve(send: Send): Promise<unknown>;
}

/** An API in its first state, for one run. */
export interface RunningApi {
  baseUrl: string;
  send: Send;
  before: object;
  /** Ends the run, and gives the state that it left. */
  finish(): Promise<object>;
}

export const sender =
  (baseUrl: string, headers = {}): Send =>
  async (route, body) => {
    const [method, path] = route.split(/ (.*)/);
    const options = { method, headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(body) };
    const reply = await fetch(baseUrl + path, options);
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${route} answered ${reply.status}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  };

/** A number must stand alone, so that 12 is not found in 3120 or 1.12. It may have commas between its digits. */
function holds(answer: string, fact: string | number | RegExp): boolean {
  if (fact instanceof RegExp) return fact.test(answer);
  if (typeof fact === "string") return answer.toLowerCase().includes(fact.toLowerCase());
  const alone = new RegExp(`(?<!\\w|\\d\\.)${fact}(?!\\w|\\.\\d*[1-9])`);
  return alone.test(answer.replace(/(?<=\d),(?=(\d\d,)*\d{3}\b)/g, "")) || alone.test(answer);
}

const isObject = (value): boolean => typeof value === "object" && value !== null;
const brief = (value): string => String(value instanceof RegExp ? value : JSON.stringify(value)).slice(0, 120);

function differences(wanted, found, path: string): string[] {
  if (wanted instanceof RegExp ? typeof found === "string" && wanted.test(found) : wanted === found) return [];
  if (wanted instanceof RegExp || !isObject(wanted) || !isObject(found))
    return [`${path} is ${brief(found)}, not ${brief(wanted)}`];
  return Object.keys({ ...wanted, ...found }).flatMap((key) => differences(wanted[key], found[key], `${path}.${key}`));
}

/** What is wrong with a run. The whole state is compared, so a change that was not asked for is a fault too. */
export function faultsOf(task: Task, before: object, after: object, answer: string): string[] {
  const wanted = structuredClone(before);
  task.change?.(wanted);
  return [
    ...(task.says?.(before) ?? []).filter((fact) => !holds(answer, fact)).map((fact) => `the answer lacks ${fact}`),
    ...(task.omits?.(before) ?? []).filter((fact) => holds(answer, fact)).map((fact) => `the answer has ${fact}`),
    ...differences(wanted, after, "state"),
  ];
}
