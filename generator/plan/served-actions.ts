import { toolsOf } from "../../templates/model/definitions/tools.ts";
import type { Action, Risk } from "../../templates/model/plan/action.ts";
import type { Plan } from "../../templates/model/plan/plan.ts";

interface ServedAction {
  tool: string;
  domain: string;
  name: string;
  risk: Risk;
  action: Action;
}

/** Every action of a plan, with the tool that serves it. */
export const servedActions = ({ index, actions }: Plan): ServedAction[] =>
  toolsOf(index).flatMap(({ name: tool, domain, actions: names }) =>
    names.map((name) => ({
      tool,
      domain,
      name,
      risk: index.domains[domain]?.actions[name] as Risk,
      action: actions[domain]?.[name] as Action,
    })),
  );
