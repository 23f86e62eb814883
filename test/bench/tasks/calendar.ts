import type { Task } from "../task.ts";

const [q, day] = ["1:1 with Ana", "2026-01-22"];
const MEAL = "[].{sku: sku, name: name, price: price, calories: calories, protein: protein}";
const moved = {
  writes: true,
  facts: "[{title: title, start: start}]",
  annotated: { action: "events.reschedule", args: { q, day } },
};

const menu = (count: number, input?: string[]) => (take) =>
  take({ operation: "GET /meals", words: "list meals", facts: MEAL, first: { count, input } });

/** The tasks of the benchmark in yea-protocol/yea. */
export const CALENDAR_TASKS: Task[] = [
  {
    title: "Reschedule a meeting",
    async run(take) {
      const [{ id }] = await take({
        operation: "GET /events/search",
        query: { q },
        words: "find an event",
        facts: "[].{id: id, title: title}",
        annotated: "lookup",
      });
      const [slot] = await take({
        operation: "GET /free-slots",
        query: { day },
        words: "free slots",
        facts: "[:1].{start: start, end: end}",
        annotated: "lookup",
      });
      await take({ operation: "PATCH /events/{id}", path: { id }, body: slot, words: "move an event", ...moved });
    },
  },
  {
    title: "The same, with an endpoint for it (not in the total)",
    aside: true,
    run: (take) =>
      take({
        operation: "POST /events/reschedule",
        body: { q, day },
        words: "reschedule an event",
        ...moved,
        annotated: { action: "events.move", args: { q, day } },
      }),
  },
  {
    title: "Find vegan meals under 700 kcal and order four",
    async run(take) {
      const query = { tag: "vegan", max_calories: 699 };
      const meals = await take({ operation: "GET /meals", query, words: "search meals", facts: MEAL });
      await take({
        operation: "POST /orders",
        body: { items: meals.slice(0, 4).map(({ sku }) => ({ sku, quantity: 1 })), day },
        writes: true,
        words: "order meals",
        facts: "[{id: id, total: total}]",
      });
    },
  },
  { title: "Read the whole 60-item menu", run: menu(60) },
  { title: "Skim the first 30 items", run: menu(30, ["query", "limit"]) },
];
