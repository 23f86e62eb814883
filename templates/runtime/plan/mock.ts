/** What the annotation file adds to the automatic mocks. */
export type MockPlan = Record<string, unknown>;
