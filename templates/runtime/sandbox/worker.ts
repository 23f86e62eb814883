// The thread in which programs run, one at a time. It is an entry point of its own, built into sandbox.js.
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import type { HelpRequest, Order } from "./guest/messages.ts";
import { type Machine, openMachine } from "./machine.ts";

const server = parentPort as MessagePort;
const { helpPort, helpReady } = workerData as { helpPort: MessagePort; helpReady: Int32Array };

function help(phrases: string[]): string {
  Atomics.store(helpReady, 0, 0);
  server.postMessage({ phrases } satisfies HelpRequest);
  Atomics.wait(helpReady, 0, 0);
  return receiveMessageOnPort(helpPort)?.message;
}

let machine: Machine | undefined;

server.on("message", async (order: Order) => {
  if (order.kind === "start") machine = await openMachine(order.now, order.seed, help);
  server.postMessage(machine?.(order));
  if (order.kind === "finish") machine = undefined;
});
