// Seeded Giteas. One that a run only read is used again, and one that was written to is thrown away.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Gitea, startGitea } from "../../../../scripts/gitea/instance.ts";
import { WORKSHOP } from "../../peers/workshop.ts";
import { type RunningApi, sender } from "../task.ts";
import { BASE_PATH, startProxy } from "./proxy.ts";
import { type Renaming, renamedJson, renamedUrl } from "./renaming.ts";
import { seed } from "./seed.ts";
import { SEEN_WRITES, stateOf } from "./state.ts";

const senderTo = ({ origin, token }: Gitea, headers = {}) =>
  sender(origin + BASE_PATH, { authorization: `token ${token}`, ...headers });

/** Seeding takes a while, so its result is kept until the code that makes it changes. */
async function loadSeeded() {
  const sources = ["seed.ts", "state.ts", "../data.ts"].map((file) => readFileSync(new URL(file, import.meta.url)));
  const home = join(WORKSHOP, `gitea-${createHash("sha256").update(sources.join()).digest("hex").slice(0, 12)}`);
  const receipt = `${home}.json`;
  if (!existsSync(receipt)) {
    const gitea = await startGitea();
    await seed((sudo) => senderTo(gitea, { sudo }));
    const state = await stateOf(senderTo(gitea));
    const document = await sender(gitea.origin)("GET /swagger.v1.json");
    await gitea.stop();
    cpSync(gitea.home, home, { recursive: true });
    writeFileSync(receipt, JSON.stringify({ token: gitea.token, state, document }), { mode: 0o600 });
  }
  return { home, ...JSON.parse(readFileSync(receipt, "utf8")) };
}

let loading: ReturnType<typeof loadSeeded>;
export function seeded() {
  loading ??= loadSeeded();
  return loading;
}

const idle: Promise<Gitea>[] = [];

/** Starts a Gitea ahead of the run that will need it. */
export function keepOneReady(): void {
  if (idle.length === 0) idle.push(seeded().then(startGitea));
}

export async function openGitea(renaming: Renaming): Promise<RunningApi> {
  keepOneReady();
  const gitea = await idle.shift();
  const { state: before } = await seeded();
  const proxy = await startProxy(gitea, renaming);

  async function finish(): Promise<object> {
    proxy.close();
    if (proxy.writes.length === 0) {
      idle.unshift(Promise.resolve(gitea));
      return before;
    }
    try {
      const unseen = proxy.writes.filter(({ path, succeeded }) => succeeded && !SEEN_WRITES.test(path));
      return { ...(await stateOf(senderTo(gitea))), otherWrite: unseen[0]?.path };
    } catch (error) {
      return { unreadable: error.message };
    } finally {
      await gitea.stop();
      rmSync(gitea.home, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  // A reference solution knows Gitea's names, and goes through the proxy like any side.
  const through = sender(proxy.baseUrl);
  async function send(route: string, body?: object) {
    const [method, url] = route.split(/ (.*)/);
    return renamedJson(await through(`${method} ${renamedUrl(url, renaming)}`, renamedJson(body, renaming)), renaming);
  }
  return { baseUrl: proxy.baseUrl, send, before, finish };
}
