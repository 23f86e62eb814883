// The data of the trial's Gitea. No text here uses a word that renaming.ts changes.
import { OWNER } from "../../../../scripts/gitea/instance.ts";
import { picker, times, toBase64 } from "../data.ts";
import type { Send } from "../task.ts";

const PEOPLE = { mira: "Mira Novák", jonas: "Jonas Weiß", priya: "Priya Nair", tomas: "Tomás Peña", zoe: "Zoë Adler" };
const LOGINS = Object.keys(PEOPLE);
const LABELS = ["bug", "feature", "question", "stale", "urgent", "duplicate", "security"];
const PARTS =
  "Checkout,Search,The basket,The invoice,Sign-up,The wish list,The map,Dark mode,The receipt,Export,The gallery,Autofill,The calendar,Gift wrap".split(
    ",",
  );
const TROUBLES =
  "is slow,freezes on Safari,loses its filters,shows the wrong currency,ignores the locale,flickers on resize,needs a shortcut,breaks offline,times out at night,rounds prices badly,forgets the address".split(
    ",",
  );
const CHATTER = [
  "I can reproduce this on staging, though only about one time in three. The logs show nothing unusual around that moment.",
  "Support had two more reports this morning, both from customers on slow connections, so it is not just us.",
  "I measured it again with the cache switched off and the picture is the same. I will attach the numbers later today.",
  "Could we wait for the figures from last month before we settle this? I would rather not change it twice.",
  "I asked the operations folks. They have no strong view as long as we tell them a day before it goes out.",
];

const REPOSITORIES = {
  shop: {
    issues: 137,
    milestones: ["v1.0", "v1.1", "v1.2", "Backlog"],
    labels: [...LABELS, ...times(9, (at) => `tmp-import-${at + 1}`), "no-tmp-files"],
    files: {
      "config/settings.yaml":
        "# Einstellungen für den Laden – bitte prüfen\ngreeting: Grüß Gott ☕\ncurrency: €\ntimeout_seconds: 30\nretry_seconds: 30\nmax_basket_items: 75\n",
    },
    branches: [...times(12, (at) => `experiment/try-${at + 1}`), "experimental-ui", "stable"],
    thread: [
      17,
      13,
      "Agreed, then, after all that back and forth and with thanks to everyone who measured things: we drop the earlier ideas, cap uploads at 48 MB, and priya will make the change.",
    ],
  },
  mobile: {
    issues: 74,
    milestones: ["Spring", "Summer", "Autumn"],
    labels: LABELS,
    files: {
      "i18n/ja.json":
        '{\n  "welcome": "ようこそ",\n  "basket": "カート",\n  "pay": "支払う",\n  "support_phone": "03-5550-0142"\n}\n',
    },
    branches: ["stable"],
    thread: [
      9,
      34,
      "Final decision, now that we have heard from support and from finance and have gone through every option above once more: sessions expire after 36 hours, and zoe will roll it out.",
    ],
  },
  handbook: { issues: 11, labels: LABELS },
  billing: { issues: 7, labels: LABELS },
  website: { issues: 4, labels: LABELS },
  scripts: {},
  warehouse: {},
};

async function seedIssues(as: (login: string) => Send, base: string, plan, pick): Promise<void> {
  const send = as(OWNER);
  const [labels, milestones] = [[], []];
  for (const name of plan.labels ?? []) labels.push((await send(`POST ${base}/labels`, { name, color: "#4477aa" })).id);
  for (const title of plan.milestones ?? []) milestones.push((await send(`POST ${base}/milestones`, { title })).id);
  const start = pick(times(100, Number));
  for (let at = start; at < start + (plan.issues ?? 0); at++) {
    const { number } = await as(pick([...LOGINS, "mira", "jonas", "mira"]))(`POST ${base}/issues`, {
      title: `${PARTS[at % PARTS.length]} ${TROUBLES[at % TROUBLES.length]}`,
      body: pick(CHATTER),
      labels: [pick([0, 0, 1, 1, 2]), ...pick([[], [], [], [], [3], [4], [4], [5], [6], [3]])].map((at) => labels[at]),
      milestone: pick([0, ...milestones]),
      assignees: pick([[], [], ...LOGINS.map((login) => [login])]),
      closed: pick([true, false, false]),
    });
    for (let count = pick([0, 0, 0, 0, 1, 2]); count > 0 && number !== plan.thread?.[0]; count--)
      await as(pick(LOGINS))(`POST ${base}/issues/${number}/comments`, { body: pick(CHATTER) });
  }
  if (!plan.thread) return;
  const [number, length, last] = plan.thread;
  for (let at = 1; at <= length; at++) {
    const body = at === length ? last : `${pick(CHATTER)}${at % 4 ? "" : ` My vote would be ${at * 5 + 5}.`}`;
    await as(pick(LOGINS))(`POST ${base}/issues/${number}/comments`, { body });
  }
}

/** Fills a fresh Gitea. `as` gives a way to send requests as that user. */
export async function seed(as: (login: string) => Send): Promise<void> {
  const [send, pick] = [as(OWNER), picker(20_270_105)];
  await send("POST /orgs", { username: "orchard" });
  const units = ["repo.code", "repo.issues", "repo.pulls", "repo.releases"];
  const team = await send("POST /orgs/orchard/teams", {
    name: "developers",
    permission: "write",
    includes_all_repositories: true,
    units,
  });
  for (const [username, full_name] of Object.entries(PEOPLE)) {
    const account = { email: `${username}@example.com`, password: crypto.randomUUID(), must_change_password: false };
    await send("POST /admin/users", { username, full_name, ...account });
    await send(`PUT /teams/${team.id}/members/${username}`);
  }
  for (const [name, plan] of Object.entries(REPOSITORIES)) {
    const base = `/repos/orchard/${name}`;
    await send("POST /orgs/orchard/repos", {
      name,
      description: `Our ${name}`,
      auto_init: true,
      readme: "Default",
      default_branch: "main",
    });
    for (const [path, text] of Object.entries(plan.files ?? {}))
      await send(`POST ${base}/contents/${path}`, { content: toBase64(text) });
    for (const new_branch_name of plan.branches ?? []) await send(`POST ${base}/branches`, { new_branch_name });
    await seedIssues(as, base, plan, pick);
  }
  for (let at = 1; at <= 14; at++) {
    const name = `v0.${at}`;
    await send("POST /repos/orchard/mobile/releases", {
      tag_name: name,
      name,
      target_commitish: "main",
      draft: at % 4 !== 0,
    });
  }
}
