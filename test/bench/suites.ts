import { ourAgent, planOf } from "./agents/ours.ts";
import { restAgent } from "./agents/rest.ts";
import { listen } from "./apis/listen.ts";
import { mockedBackend } from "./apis/mocked.ts";
import { calendarBackend } from "./calendar/backend.ts";
import { operationsOf } from "./document.ts";
import { inProject } from "./page.ts";
import { type Score, score } from "./play.ts";
import { CALENDAR_TASKS } from "./tasks/calendar.ts";
import { DEVTO_TASKS } from "./tasks/devto.ts";
import { FLIPKART_TASKS } from "./tasks/flipkart.ts";

const filesOf = (stem: string) => ({
  spec: inProject(`${stem}.openapi.yaml`),
  annotations: inProject(`${stem}.mcp.yaml`),
});

export const SUITES = {
  devto: { title: "DEV.to", ...filesOf("specs/devto"), tasks: DEVTO_TASKS, backend: mockedBackend },
  flipkart: { title: "Flipkart", ...filesOf("specs/flipkart"), tasks: FLIPKART_TASKS, backend: mockedBackend },
  calendar: {
    title: "Calendar and meals",
    ...filesOf("test/bench/calendar/calendar"),
    tasks: CALENDAR_TASKS,
    backend: () => calendarBackend,
  },
};

/** A suite's tasks through the REST-style server and through ours. */
export async function againstRest({ spec, tasks, backend }): Promise<Record<string, Score>> {
  const [annotated, plain] = [await planOf({ spec }), await planOf({ spec, annotations: false })];
  const operations = await operationsOf(spec);
  const api = await listen(backend(annotated));
  try {
    return {
      minified: await score(await restAgent(operations, api.origin, 0), tasks, api),
      pretty: await score(await restAgent(operations, api.origin, 2), tasks, api),
      plain: await score(await ourAgent(plain, api.origin, false), tasks, api),
      annotated: await score(await ourAgent(annotated, api.origin, true), tasks, api),
    };
  } finally {
    api.close();
  }
}
