import { LRUCache } from "lru-cache";
import { type JsonObject, writeJson } from "../../model/json.ts";

const MOST_COLLECTIONS = 500;
const MOST_RECORDS = 1000;
const MOST_CHARACTERS = 32_000_000;

/** Never changed in place: expressions remember what they have seen of an object. */
export interface Collection {
  /** Newest first. */
  records: JsonObject[];
  /** How many records it has ever had. */
  made: number;
  /** Its path with the parameters left blank. */
  route?: string;
  /** What its records are called, by noun and by schema. */
  kinds?: string[];
  /** The ids that were deleted. */
  deleted?: string[];
}

/** The mocks' memory. When it is full, the collection that was used longest ago goes back to how it started. */
export type Store = LRUCache<string, Collection>;

const sizes = new WeakMap<JsonObject, number>();

function sizeOf(record: JsonObject): number {
  const size = sizes.get(record) ?? writeJson(record).length;
  sizes.set(record, size);
  return size;
}

export const createStore = (): Store =>
  new LRUCache({
    max: MOST_COLLECTIONS,
    maxSize: MOST_CHARACTERS,
    sizeCalculation: ({ records, deleted = [] }) =>
      records.reduce((sum, record) => sum + sizeOf(record), 1 + deleted.join().length),
  });

export const adding = (collection: Collection, record: JsonObject): Collection => ({
  ...collection,
  records: [record, ...collection.records].slice(0, MOST_RECORDS),
  made: collection.made + 1,
});

/** Without a successor, the record is removed. */
export const replacing = (collection: Collection, record: JsonObject, successor?: JsonObject): Collection => ({
  ...collection,
  records: collection.records.map((other) => (other === record ? successor : other)).filter((other) => !!other),
});

export const withDeletedId = (collection: Collection, id: string): Collection => ({
  ...collection,
  deleted: [id, ...(collection.deleted ?? [])].slice(0, MOST_RECORDS),
});
