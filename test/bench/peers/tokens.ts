import { countTokens } from "../../../generator/plan/definitions/tokens.ts";
import { ourAgent, planOf } from "../agents/ours.ts";
import { peerAgent } from "../agents/peers.ts";
import { examplesBackend } from "../apis/examples.ts";
import { listen } from "../apis/listen.ts";
import { operationsOf } from "../document.ts";
import { totalInput } from "../ledger.ts";
import { figure, table } from "../page.ts";
import { type Score, score } from "../play.ts";
import { transcript } from "../report.ts";
import { againstRest, SUITES } from "../suites.ts";
import { GITHUB_TASKS } from "../tasks/github.ts";
import type { Document } from "./documents.ts";
import { OURS } from "./generators.ts";
import type { Part, Target } from "./part.ts";
import { launch, PEER_SERVERS } from "./servers.ts";

const ANNOTATED = `${OURS}, annotated`;

/** FastMCP 3.1.0's code mode on GitHub, in tokens, measured apart: its definitions, and finding one call. */
const CODE_MODE = { definitions: 404, finding: 6196 };

/** The least that code mode could take: one turn finds every call, and one program that costs nothing returns the facts. */
const codeModeInput = ({ learnt }: Score["rows"][number]): number =>
  totalInput(CODE_MODE.definitions, [CODE_MODE.finding * learnt.length, countTokens(JSON.stringify(learnt.at(-1)))]);

async function scoresOn(document: Document): Promise<Record<string, Score>> {
  const { spec, name } = document;
  const suite = SUITES[name];
  const operations = await operationsOf(spec);
  const tasks = suite?.tasks ?? (name === "github" ? GITHUB_TASKS : []);
  const api = await listen(suite?.backend(await planOf({ spec: suite.spec })) ?? examplesBackend(operations));
  const scores = {};
  for (const [server, annotations] of [[OURS, false], ...(suite ? [[ANNOTATED, suite.annotations]] : [])]) {
    const plan = await planOf({ spec, name, annotations });
    scores[server] = await score(await ourAgent(plan, api.origin, !!annotations), tasks, api);
  }
  for (const server of PEER_SERVERS) {
    const { client } = await launch(server, document, api.origin);
    scores[server] = await score(await peerAgent(server, client, operations, api.origin), tasks, api);
    await client.close();
  }
  api.close();
  return scores;
}

function targetsOn(title: string, scores: Record<string, Score>): Target[] {
  const best = Math.min(...PEER_SERVERS.map((server) => scores[server].read));
  return [OURS, ANNOTATED]
    .filter((server) => scores[server]?.read)
    .map((server) => ({
      measure: `Total input on ${title}, ${server} over the best peer`,
      value: scores[server].read / best,
      most: 0.25,
    }));
}

async function calendarTargets(): Promise<Target[]> {
  const { minified, annotated } = await againstRest(SUITES.calendar);
  const worst = Math.max(...annotated.rows.map(({ read }, at) => read / minified.rows[at].read));
  return [
    {
      measure: `Total input on YEA's tasks, ${ANNOTATED} over minified REST`,
      value: annotated.read / minified.read,
      most: 0.5,
    },
    { measure: "The same for the worst of those tasks", value: worst, most: 1 },
  ];
}

export const tokens: Part = async (given) => {
  const documents = given.toSpliced(1, 0, { name: "flipkart", ...SUITES.flipkart });
  const all = [];
  for (const document of documents) all.push({ title: document.title, scores: await scoresOn(document) });
  const rowsOf = (columns, tokensOf) =>
    [OURS, ANNOTATED, ...PEER_SERVERS].map((server) => [
      server,
      ...columns.map(({ scores }) => (scores[server] ? figure(tokensOf(scores[server])) : "")),
    ]);
  const tasked = all.filter(({ scores }) => scores[OURS].read > 0);
  const github = all.at(-1).scores[OURS];
  const codeMode = github.rows.reduce((sum, row) => sum + codeModeInput(row), 0);
  const text = [
    table(
      ["Definitions, tokens", ...all.map(({ title }) => title)],
      rowsOf(all, (each) => each.definitions.read),
    ),
    table(
      ["Total input of five tasks, tokens", ...tasked.map(({ title }) => title)],
      [...rowsOf(tasked, (each) => each.read), ["FastMCP code mode, computed", "", "", figure(codeMode)]],
    ),
  ];
  return {
    text: text.join("\n\n"),
    detail: transcript(OURS, github),
    targets: [
      ...(await calendarTargets()),
      ...tasked.flatMap(({ title, scores }) => targetsOn(title, scores)),
      { measure: `Total input on GitHub, ${OURS} over code mode`, value: github.read / codeMode, most: 0.5 },
    ],
  };
};
