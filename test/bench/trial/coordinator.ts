// npx tsx test/bench/trial/coordinator.ts
// Holds the trial's queue and open runs, for command.js. TRIAL_PORT and TRIAL_TREE are its settings.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { COMMANDS, choice } from "./commands.ts";

const port = Number(process.env.TRIAL_PORT ?? 47_113);

createServer(async (request, response) => {
  // A web page can reach loopback too, and names its origin when it does.
  if (request.headers.origin) return response.writeHead(403).end();
  try {
    const { words, input } = await json(request);
    response.end(await choice("command", COMMANDS, words[0])(words.slice(1), input));
  } catch (error) {
    response.writeHead(400).end(error.message);
  }
}).listen(port, "127.0.0.1", () => console.log(`The trial's coordinator listens on 127.0.0.1:${port}.`));

// Exiting stops the Giteas and removes their folders.
process.once("SIGTERM", () => process.exit());
