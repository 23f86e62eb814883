import { operationKey } from "../../../templates/model/plan/operation.ts";
import type { Plan } from "../../../templates/model/plan/plan.ts";
import { planInMemory } from "../../../templates/model/plan/plan.ts";
import { createMock } from "../../../templates/runtime/mock/network.ts";
import type { Backend } from "./listen.ts";

/** A plan's mock data behind real HTTP, so that every server runs live and reads the same records. */
export function mockedBackend(plan: Plan): Backend {
  const all = Object.values(plan.actions).flatMap((domain) => Object.values(domain).flatMap((action) => action.steps));
  const steps = new Map(all.map((step) => [operationKey(step.operation), step]));
  return {
    operations: [...steps.keys()],
    start() {
      const mock = createMock(planInMemory(plan));
      return async ({ operation, ...values }, url) => {
        const exchange = { step: steps.get(operation), values, link: values.query.next_token && url };
        const reply = await mock({ url }, exchange);
        return { ...reply, body: Buffer.from(reply.body).toString() };
      };
    },
  };
}
