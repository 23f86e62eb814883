import { once } from "node:events";
import { createClient } from "@redis/client";
import { Refusal } from "../../model/refusal.ts";
import { checkSize, type HandleStore } from "./store.ts";

const PATIENCE_MS = 2000;
const RETRY_MS = 250;

/** Handles in Redis or Valkey, under `prefix:`. `report` hears when the store is lost and when it is back. */
export async function redisStore(url: string, prefix: string, report: (news: string) => void): Promise<HandleStore> {
  let down = false;
  function setDown(now: boolean, cause = ""): void {
    if (now !== down) report(now ? `the handle store is down (${cause})` : "the handle store is back");
    down = now;
  }

  function connect() {
    const fresh = createClient({
      url,
      disableOfflineQueue: true,
      socket: { connectTimeout: PATIENCE_MS, reconnectStrategy: RETRY_MS },
    });
    fresh.on("error", (error) => setDown(true, causeOf(error))).on("ready", () => setDown(false));
    fresh.connect().catch(() => {});
    return fresh;
  }

  let client = connect();
  // A store that is up serves the first call; one that is down does not hold up the start.
  await once(client, "ready", { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => setDown(true, "no answer"));

  async function run<T>(command: () => Promise<T>): Promise<T> {
    // The client's own timeout ends once a command is written. Dropping a silent connection fails all that wait on
    // it, and later commands fail at once until a new one is ready.
    const timer = setTimeout(() => {
      setDown(true, "no answer");
      client.destroy();
      client = connect();
    }, PATIENCE_MS);
    try {
      const reply = await command();
      setDown(false);
      return reply;
    } catch (error) {
      setDown(true, causeOf(error));
      throw new Refusal("The handle store is down. Try again shortly.");
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    async add(key, text, seconds) {
      checkSize(text);
      const options = { condition: "NX", expiration: { type: "EX", value: seconds } } as const;
      return (await run(() => client.set(`${prefix}:${key}`, text, options))) !== null;
    },
    get: async (key) => (await run(() => client.get(`${prefix}:${key}`))) ?? undefined,
    take: async (key) => (await run(() => client.getDel(`${prefix}:${key}`))) ?? undefined,
    close: async () => client.destroy(),
  };
}

/** Only a code such as ECONNREFUSED or WRONGPASS: a server's message can quote the command, password and all. */
function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return code ?? /^[A-Z]{3,}\b/.exec(message)?.[0] ?? "connection lost";
}
