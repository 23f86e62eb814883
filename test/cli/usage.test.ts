import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { cli, quickCli } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";

test.each([
  ["form a.yaml", "There is no command or file named form. Did you mean from?"],
  ["chek", "There is no command or file named chek. Did you mean check?"],
  ["a.yaml --budgte 5", "Unknown argument: budgte. Did you mean --budget?"],
  ["from a.yaml --http 80", "--http applies only to: serve."],
  ["from a.yaml --budget 1e3", '--budget takes a whole number of at least 1, not "1e3".'],
  ["from a.yaml --max-tools 0", '--max-tools takes a whole number of at least 1, not "0".'],
  ["from a.yaml --budget", "--budget needs a value."],
  ["from a.yaml --out=", "--out needs a value."],
  ["from a.yaml --name a --name b", "--name can be given only once."],
  ["from a.yaml --layout splt", '--layout takes domain, code, split or flat, not "splt". Did you mean split?'],
  ["serve a.yaml --http 70000", '--http takes a whole number from 0 to 65535, not "70000".'],
  ["serve a.yaml --host localhost", "--host needs --http."],
  ["serve", "Something is missing: mcp-gen serve SPEC…"],
  ["call a.yaml tool list", "An argument is written key=value, as in action=list."],
  ["call a.yaml tool a=1 a=2", `a is given twice. Write a list as JSON: a='["a","b"]'.`],
  ["call a.yaml tool -- a=1", "Unknown argument: --. SPEC is a file or URL, and an argument is key=value."],
  ["from -", "Unknown argument: -. SPEC is a file or URL, and an argument is key=value."],
  ["call . tool --budget 5", "--budget=5 shapes a server from its document, and . is a folder."],
  ["--name check chek", "There is no command or file named chek. Did you mean check?"],
  ["--accept check", "--accept applies only to: from."],
  ["check --out x", "--out is about one server, so it needs a SPEC."],
  ["", "There is no specs/*.mcp.yaml or generated server here, so name a document's file or URL."],
])("`%s` is wrong usage", async (line, message) => {
  const run = await quickCli(line.split(" ").filter(Boolean), { cwd: folderWith() });
  expect(run).toMatchObject({ code: 2, stdout: "", stderr: `error: ${message}\nSee mcp-gen --help.\n` });
});

test("with --json a failure is one object too, and has no stack", async () => {
  const cwd = folderWith();
  expect((await quickCli(["a.yaml", "--nope", "--json"], { cwd })).json().errors[0].code).toBe("usage");
  for (const command of ["from", "check", "init", "report"]) {
    const run = await quickCli([command, "absent.yaml", "--json"], { cwd });
    expect(run.code).toBe(1);
    expect(JSON.stringify(run.json().errors)).toContain("absent.yaml");
    expect(run.stderr).not.toMatch(/^\s+at /m);
  }
});

test("the program tells its version and shows examples", async () => {
  expect(await cli(["--version"])).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
  const help = await cli(["--help"]);
  expect(help.code).toBe(0);
  for (const command of ["from", "check", "init", "serve", "call", "report"])
    expect(help.stdout.split("Examples:")[1]).toContain(`mcp-gen ${command}`);
});
