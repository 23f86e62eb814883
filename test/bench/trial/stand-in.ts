import { listen } from "../apis/listen.ts";
import { type RunningApi, sender } from "./task.ts";

export function refuse(status: number, message: string): never {
  throw Object.assign(new Error(message), { status });
}

/** Serves routes over a state of their own. Each route takes the state and the request, and gives the reply's JSON. */
export async function openStandIn(state: object, routes): Promise<RunningApi> {
  const before = structuredClone(state);
  const respond = (request) => ({ body: JSON.stringify(routes[request.operation](state, request)) });
  const { origin, close } = await listen({ operations: Object.keys(routes), start: () => respond });
  async function finish(): Promise<object> {
    close();
    return state;
  }
  return { baseUrl: origin, send: sender(origin), before, finish };
}
