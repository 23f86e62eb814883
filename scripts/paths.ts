import { join, resolve } from "node:path";

export const root: string = join(import.meta.dirname, "..");

/** A path from the command line. npm runs a script in the project's folder, and not where it was typed. */
export const typedPath = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);
