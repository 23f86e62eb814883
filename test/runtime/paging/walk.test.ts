import fc from "fast-check";
import { expect, test } from "vitest";
import { readAllPages } from "../../../templates/runtime/paging/all-pages.ts";
import { idsIn, lamps, stage } from "../results/stage.ts";
import { pagedApi, STYLES } from "./styles.ts";

const situation = fc.record({
  count: fc.integer({ min: 0, max: 70 }),
  usual: fc.integer({ min: 1, max: 30 }),
  cap: fc.constantFrom(20, 25, 50, 1000),
  obeys: fc.boolean(),
  documented: fc.boolean(),
  limit: fc.option(fc.integer({ min: 3, max: 60 }), { nil: undefined }),
  detail_level: fc.constantFrom("summary", "full"),
  odd: fc.boolean(),
});

test.each(Object.entries(STYLES))("%s: every item comes exactly once", async (_, style) => {
  const property = fc.asyncProperty(situation, async ({ count, limit, detail_level, odd, documented, ...api }) => {
    const all = lamps(count).map((lamp) => ({ ...lamp, odd: lamp.id % 2 === 1 }));
    const usual = documented && !style.whole ? Math.min(api.usual, api.cap) : undefined;
    const step = { paging: style.paging && { ...style.paging, usual } };
    const answer = pagedApi(style, all, api);
    const { walk, sent, send, step: planned } = stage(answer, { step });

    const results = await walk({ limit, detail_level, where: odd ? { odd } : undefined });
    expect(idsIn(results)).toEqual(all.filter((lamp) => !odd || lamp.odd).map(({ id }) => id));
    for (const result of results) expect(idsIn(result).length).toBeLessThanOrEqual(limit ?? 25);

    const idle = sent.map((exchange) => JSON.stringify(answer(exchange)).match(/lamp-\d+/)?.[0]);
    const useful = Math.max(1, new Set(idle.filter(Boolean)).size);
    // A total that equals the length of the only page may count just that page, which takes a request to rule out.
    expect(sent.length - useful).toBeLessThanOrEqual(style.told && useful > 1 ? 0 : 1 + (style.wasted ?? 0));
    if (style.told && !odd && count > 0) expect(idsIn(results.at(-1))).not.toEqual([]);

    // An API that repeats a page of a round length may have cut the list there.
    const whole = await readAllPages({ step: planned, values: {} }, send).catch((error) => error.message);
    if (style.repeats && typeof whole === "string") expect(whole).toContain("it repeats a page");
    else expect(whole).toEqual(all);
  });
  await fc.assert(property, { seed: 4, numRuns: Number(process.env.PAGING_RUNS ?? 25) });
});
