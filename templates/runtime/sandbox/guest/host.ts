// Each function that this folder exports is turned into text and run inside QuickJS. It can therefore use nothing but
// its parameters and the language's own globals.

/** The only way out of the sandbox: calls a function of the worker by name, with JSON in and JSON out. */
export type Host = <T>(name: string, ...args: unknown[]) => T;

export function connectHost(call: (name: string, args: string) => string): Host {
  return (name, ...args) => JSON.parse(call(name, JSON.stringify(args)));
}
