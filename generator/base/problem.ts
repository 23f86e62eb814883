/** Something worth telling the user about a file of theirs. */
export interface Diagnostic {
  /** The kind, in kebab case. Warnings are grouped by it. */
  code: string;
  message: string;
  /** `file:line`, `file#/json/pointer` or `METHOD /path`. */
  place?: string;
}

export const describe = ({ place, message }: Diagnostic): string => (place ? `${place}: ${message}` : message);

/** A refusal that the user can act on. The command line prints it without a stack and exits with 1. */
export class Problem extends Error {
  constructor(readonly diagnostics: Diagnostic[]) {
    super(diagnostics.map(describe).join("\n"));
  }
}

export const problem = (code: string, message: string, place?: string): Problem =>
  new Problem([{ code, message, place }]);
