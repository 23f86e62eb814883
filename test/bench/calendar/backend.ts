import type { Backend } from "../apis/listen.ts";

const MAINS = [
  ["Smoked tofu", "vegan"],
  ["Lemon herb chicken", "meat"],
  ["Grilled halloumi", "vegetarian"],
  ["Miso glazed salmon", "fish"],
  ["Spiced chickpea", "vegan"],
  ["Slow-cooked beef", "meat"],
  ["Paneer tikka", "vegetarian"],
  ["Garlic butter prawn", "fish"],
  ["Smoky black bean", "vegan"],
  ["Pulled pork", "meat"],
];
const DISHES = [
  "quinoa bowl with avocado",
  "noodles with sesame greens",
  "wrap with pickled slaw",
  "curry with basmati rice",
  "salad with roast squash",
  "tacos with mango salsa",
];

const MENU = DISHES.flatMap((dish) => MAINS.map(([main, tag]) => [`${main} ${dish}`, tag])).map(([name, tag], at) => ({
  tag,
  meal: {
    sku: `meal_${101 + at}`,
    name,
    price: (899 + ((at * 7) % 15) * 50) / 100,
    calories: 380 + ((at * 137) % 47) * 10,
    protein: 14 + ((at * 11) % 35),
  },
}));

const at = (day: string, minute: number): string =>
  new Date(Date.parse(day) + minute * 60_000).toISOString().replace(".000", "");

const EVENTS = [
  ["1:1 with Ana", "2026-01-20", 14, 0.5, ["ana"]],
  ["Design review", "2026-01-20", 15, 1, ["ana", "lee", "sam"]],
  ["Sprint planning", "2026-01-22", 9, 2, ["lee", "sam"]],
  ["Team lunch", "2026-01-22", 12, 1.5, ["lee", "sam"]],
  ["Customer call", "2026-01-22", 15, 1.5, ["sam"]],
].map(([title, day, hour, hours, people], index) => ({
  id: `evt_${201 + index}`,
  title,
  start: at(day, hour * 60),
  end: at(day, (hour + hours) * 60),
  attendees: people.map((name) => `${name}@example.com`),
}));

const mentions = (text: string, q = ""): boolean => text.toLowerCase().includes(q.toLowerCase());

/** The operations of calendar.openapi.yaml that the tasks reach. */
function handlers() {
  const events = structuredClone(EVENTS);
  const search = (q) => events.filter(({ title, attendees }) => mentions(`${title} ${attendees}`, q));
  const free = ({ day, minutes = 30 }) =>
    Array.from({ length: 16 }, (_, half) => 9 * 60 + half * 30)
      .map((minute) => ({ start: at(day, minute), end: at(day, minute + Number(minutes)) }))
      .filter((slot) => events.every(({ start, end }) => end <= slot.start || start >= slot.end));
  const priceOf = ({ sku, quantity }) => MENU.find(({ meal }) => meal.sku === sku).meal.price * quantity;
  return {
    "GET /events/search": ({ query }) => search(query.q),
    "GET /free-slots": ({ query }) => free(query),
    "PATCH /events/{id}": ({ path, body }) =>
      Object.assign(
        events.find(({ id }) => id === path.id),
        body,
      ),
    "POST /events/reschedule": ({ body }) => Object.assign(search(body.q)[0], free(body)[0]),
    "GET /meals": ({ query: { q, tag, max_calories = Infinity, limit = Infinity } }) =>
      MENU.filter((each) => !tag || each.tag === tag)
        .map(({ meal }) => meal)
        .filter(({ name, calories }) => mentions(name, q) && calories <= Number(max_calories))
        .slice(0, Number(limit)),
    "POST /orders": ({ body }) => {
      const total = body.items.reduce((sum, item) => sum + priceOf(item), 0);
      return { id: "ord_301", status: "placed", ...body, total: Number(total.toFixed(2)) };
    },
  };
}

export const calendarBackend: Backend = {
  operations: Object.keys(handlers()),
  start() {
    const handle = handlers();
    return (request) => ({ body: JSON.stringify(handle[request.operation](request)) });
  },
};
