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
  return table([title, ...documents.map(({ title }) => title)], rows);
}

export const generation: Part = (documents, rounds = 5) =>
  timeTools("Generation alone, ms", documents, rounds, generate);

function generateAndBuild(tool: string, document): number | undefined {
  // Our generator writes a built server.
  if (tool === OURS) return generate(tool, document);
  try {
    return generate(tool, document) + build(tool, document);
  } catch (error) {
    console.error(`${tool} on ${document.title}: ${error.message.slice(0, 300)}`);
    return undefined;
  }
}

export const building: Part = (documents, rounds = 1) =>
  timeTools("Document to built server, ms", documents, rounds, generateAndBuild);

export const scale: Part = async (documents, rounds = 1) => {
  const sizes = { once: multiplied(documents.at(-1), 1), tenfold: multiplied(documents.at(-1), 10) };
  const { once, tenfold } = await medians(Object.keys(sizes), rounds, (size) => generate(OURS, sizes[size]));
  return table(
    ["Generation by size, ms", "GitHub, minified", "Ten times that"],
    [[OURS, figure(once), figure(tenfold)]],
  );
};

export const help: Part = async (_documents, rounds = 21) => {
  const commands = { bare: ["--eval", ""], help: [CLI, "--help"] };
  const times = await medians(Object.keys(commands), rounds, (name) => run(process.execPath, commands[name]));
  return table(["Command line", "Bare Node", "`mcp-gen --help`"], [["ms", figure(times.bare), figure(times.help)]]);
};
