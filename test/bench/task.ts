import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Request } from "./document.ts";

/** A request to the API, and what the task must learn from it. */
export interface Step extends Request {
  /** What a model would search for, were the call not in the definitions. */
  words: string;
  /** JMESPath over the API's reply: an array of objects whose keys are the API's field names. */
  facts: string;
  /** How many items the task asks for, and the API's own input for that. */
  first?: { count: number; input?: string[] };
  writes?: boolean;
  /** The call where an annotation file redefines it; "lookup" where the next action does this step by itself. */
  annotated?: { action: string; args: object } | "lookup";
}

export type Facts = Record<string, unknown>[];

export interface Task {
  title: string;
  /** Shown, but left out of the total. */
  aside?: boolean;
  /** `take` gives a step's facts once they are seen in a result, so later arguments come from nowhere else. */
  run(take: (step: Step) => Promise<Facts>): Promise<unknown>;
}

export interface Conversation {
  /** One turn of the model: a call, and the text of its result. With `assumed`, that is the result and nothing is sent. */
  call(name: string, args: object, assumed?: string): Promise<string>;
  /** The results so far. */
  results: string[];
}

/** A server, and how a model that makes no mistake uses it. */
export interface Agent {
  client: Client;
  annotated?: boolean;
  /** Makes a step's calls. `missing` names the fields that the given results lack, and says whether whole rows do. */
  perform(
    step: Step,
    conversation: Conversation,
    missing: (results: string[]) => { fields: string[]; rows: boolean },
  ): Promise<string[]>;
}
