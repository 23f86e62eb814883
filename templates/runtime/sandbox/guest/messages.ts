// The server and a worker take turns: the server sends one order, and the worker runs the program until it can only
// wait. The same orders in the same sequence therefore always give the same run.

export const LIMITS = {
  /** Time spent computing, as opposed to waiting for the API. */
  computeSeconds: 5,
  totalSeconds: 120,
  memoryMegabytes: 256,
  calls: 2000,
  /** Calls under way at one time. */
  parallelCalls: 6,
  /** Of all replies together, which the server keeps until the program ends. */
  replyMegabytes: 200,
  helps: 50,
  codeCharacters: 200_000,
  outputCharacters: 2_000_000,
};

export interface ApiRequest {
  id: number;
  action: string;
  /** JSON. */
  inputs: string;
  /** The reads so far of fields that a reply did not have. */
  missed: FieldRead[];
  /** An input is undefined, or a text made from undefined. */
  hasHole: boolean;
}

export interface TimerRequest {
  id: number;
  milliseconds: number;
}

/** What a request comes to. A timer's has only its `id`. */
export interface Answer {
  id: number;
  error?: { message: string; status?: number };
  /** JSON. */
  value?: string;
  /** Whether `value` may hold a number that a double would round. Looking for one makes parsing slower. */
  hasLongNumbers?: boolean;
  /** The action whose reply it is. Reads of fields that it lacks are then noted. */
  action?: string;
  /** JSON: members that can be read from the value but are no part of it, such as `headers`. */
  extras?: string;
  /** JSON: for the record, or each item, the annotation file's columns. They too can be read but are no part of it. */
  columns?: string;
  /** The name under which the API's envelope held this list. It leads back to the list. */
  listName?: string;
}

/** A read of a field that an object of an action's reply did not have. Arrays add nothing to `path`. */
export interface FieldRead {
  action: string;
  path: string[];
  name: string;
  on: "object" | "array" | "scalar";
  /** How a scalar begins. Its action and path are not known in the sandbox. */
  start?: string;
}

export interface Failure {
  message: string;
  line?: number;
}

/** `now` is the program's clock, in milliseconds. It seeds `Math.random`, and `seed` is what `crypto` draws from. */
export type Order =
  | { kind: "start"; code: string; now: number; seed: string }
  | { kind: "answer"; answer: Answer; now: number }
  | { kind: "finish" };

/** How a program stands when it can only wait. */
export interface Pause {
  requests: (ApiRequest | TimerRequest)[];
  cleared: number[];
  returned: boolean;
  failure?: Failure;
  /** Only after `finish`. */
  output?: Output;
}

export interface Output {
  /** Each `console.log`, as the JSON of its arguments. */
  logs: string[];
  /** JSON. Absent when the program returned nothing. */
  value?: string;
  missed: FieldRead[];
}

/** `help` answers at once inside a program, so the worker blocks until the server has answered this. */
export interface HelpRequest {
  phrases: string[];
}
