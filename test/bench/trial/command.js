#!/usr/bin/env node
// The `trial` command: link this file into the PATH under that name, and start coordinator.ts.
// For whoever runs the trial: queue SUITE SET SIDE [TASK…], status, show SUITE SIDE [TASK|SET], report, clear.
// For the model, fresh for each task: next, which explains call and answer.
import { request } from "node:http";
import { text } from "node:stream/consumers";

const words = process.argv.slice(2);
const input = ["call", "answer"].includes(words[0]) ? await text(process.stdin) : "";

request({ host: "127.0.0.1", port: process.env.TRIAL_PORT ?? 47_113, method: "POST", agent: false }, async (reply) => {
  console.log(await text(reply));
  if (reply.statusCode !== 200) process.exitCode = 1;
})
  .on("error", (error) => {
    console.error(`The trial's coordinator does not answer: ${error.message}`);
    process.exitCode = 1;
  })
  .end(JSON.stringify({ words, input }));
