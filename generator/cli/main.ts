#!/usr/bin/env node
import { dispatch } from "./dispatch.ts";

// A reader such as `head` may leave early, which is no reason to stop halfway through the work.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await dispatch(process.argv.slice(2));
