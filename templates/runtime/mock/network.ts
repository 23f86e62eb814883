import { own, writeJson } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { operationKey } from "../../model/plan/operation.ts";
import type { PlanSource } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import type { HttpReply, Network } from "../http/message.ts";
import { answerAutomatically } from "./automatic.ts";
import { encode } from "./media.ts";
import { type Answer, type PageRequest, pageRequest } from "./pages.ts";
import { shapeOf } from "./reply-shape.ts";
import { type Routes, routesOf } from "./routes.ts";
import { answerByRule } from "./rules.ts";
import { createStore } from "./store.ts";

function failure(error: unknown): HttpReply {
  // An expression of the annotation file can fail on a value that it did not expect.
  const { status = 400, message } =
    error instanceof Refusal ? error : new Refusal(`The mock failed: ${(error as Error).message}`);
  return { status, headers: { "content-type": "application/json" }, body: Buffer.from(writeJson({ message })) };
}

/** Stands where the network would be, with a state of its own. */
export function createMock(plan: PlanSource): Network {
  const store = createStore();
  let routes: Routes | undefined;

  const exampleOf = ({ operation }: Step) =>
    plan.mock().examples?.find(({ operations }) => operations.includes(operationKey(operation)))?.reply;

  function answer(request: PageRequest): Answer {
    const rule = own(plan.mock().rules, operationKey(request.step.operation));
    // An address begins with a slash, so it is never a collection's name.
    if (rule) return answerByRule(rule, request, { plan, get: store.get.bind(store), set: store.set.bind(store) });
    routes ??= routesOf(plan);
    const shapeFor = (step: Step) => shapeOf(step, plan.schema, exampleOf(step));
    return answerAutomatically(request, { routes, store, lookup: plan.schema, shapeOf: shapeFor });
  }

  return async ({ url }, exchange) => {
    const { operation } = exchange.step;
    try {
      const { json = null, headers = {} } = answer(pageRequest(exchange, url));
      const [mediaType, content = ""] = encode(json, operation) ?? [];
      const { status } = operation.reply;
      return {
        status: status >= 200 && status < 300 ? status : 200,
        headers: mediaType ? { ...headers, "content-type": mediaType } : headers,
        body: Buffer.from(content),
      };
    } catch (error) {
      return failure(error);
    }
  };
}
