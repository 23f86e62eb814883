import { figure, table } from "../page.ts";
import { multiplied } from "./documents.ts";
import { build, CLI, GENERATOR, generate, OURS } from "./generators.ts";
import { medians, type Part } from "./part.ts";
import { run } from "./workshop.ts";

const TOOLS = [OURS, GENERATOR];

async function timeTools(title: string, documents, rounds: number, work) {
  const times = [];
  for (const document of documents) times.push(await medians(TOOLS, rounds, (tool) => work(tool, document)));
  const rows = TOOLS.map((tool) => [tool, ...times.map((each) => (each[tool] ? figure(each[tool]) : "fails"))]);
  return { times, text: table([title, ...documents.map(({ title }) => title)], rows) };
}

export const generation: Part = async (documents, rounds = 3) => {
  const { times, text } = await timeTools("Generation alone, ms", documents, rounds, generate);
  const value = times.at(-1)[OURS] / times.at(-1)[GENERATOR];
  return { text, targets: [{ measure: `Generation on GitHub, ours over ${GENERATOR}'s`, value, most: 1.5 }] };
};

function generateAndBuild(tool: string, document): number | undefined {
  try {
    return generate(tool, document) + build(tool, document);
  } catch (error) {
    if (tool === OURS) throw error;
    console.error(`${tool} on ${document.title}: ${error.message.slice(0, 300)}`);
    return undefined;
  }
}

export const building: Part = async (documents, rounds = 3) => {
  const { times, text } = await timeTools("Document to built server, ms", documents, rounds, generateAndBuild);
  const targets = documents.map(({ title }, at) => ({
    measure: `Document to built server on ${title}, ${GENERATOR}'s over ours`,
    value: times[at][GENERATOR] && times[at][GENERATOR] / times[at][OURS],
    least: 5,
  }));
  return { text, targets };
};

export const scale: Part = async (documents, rounds = 3) => {
  const sizes = { once: multiplied(documents.at(-1), 1), tenfold: multiplied(documents.at(-1), 10) };
  const { once, tenfold } = await medians(Object.keys(sizes), rounds, (size) => generate(OURS, sizes[size]));
  return {
    text: table(
      ["Generation by size, ms", "GitHub, minified", "Ten times that"],
      [[OURS, figure(once), figure(tenfold)]],
    ),
    targets: [{ measure: "Generation, ten times GitHub over once", value: tenfold / once, most: 10 }],
  };
};

export const help: Part = async (_documents, rounds = 21) => {
  const commands = { bare: ["--eval", ""], help: [CLI, "--help"] };
  const times = await medians(Object.keys(commands), rounds, (name) => run(process.execPath, commands[name]));
  return {
    text: table(["Command line", "Bare Node", "`mcp-gen --help`"], [["ms", figure(times.bare), figure(times.help)]]),
    targets: [{ measure: "`mcp-gen --help` less bare Node", value: times.help - times.bare, most: 100, unit: "ms" }],
  };
};
