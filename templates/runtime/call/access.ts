import picomatch from "picomatch";
import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import { own } from "../../model/json.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { didYouMean } from "../../model/suggest.ts";
import type { Settings } from "./settings.ts";

export interface Access {
  /** The plan's index without the forbidden actions. */
  index: PlanIndex;
  /** Whether another action may run this one's operation on the way to its own. */
  allowsAsStep(key: string): boolean;
}

export function decideAccess(index: PlanIndex, settings: Settings, env: Environment): Access {
  const matcher = (setting: string, globs?: string[]) =>
    globs && matching(globs, variableName(index.name, setting), index);
  const allowed = matcher("ALLOW", settings.allow) ?? (() => true);
  const denied = matcher("DENY", settings.deny) ?? (() => false);

  function reads(key: string): boolean {
    const [domain = "", action = ""] = key.split(".");
    return own(index.domains[domain]?.actions, action) === "read";
  }
  const allows = (key: string): boolean => allowed(key) && !denied(key) && (!settings.readOnly || reads(key));
  // Allowing an action allows the lookups that it needs, unless they are denied by name. A write must be allowed itself.
  const allowsAsStep = (key: string): boolean => (reads(key) ? !denied(key) : allows(key));

  const domains = Object.entries(index.domains)
    .filter(([, { needs }]) => !needs || settings.mode === "mock" || readVariable(env, needs))
    .map(([domain, entry]) => {
      const kept = Object.entries(entry.actions).filter(
        ([action]) => allows(`${domain}.${action}`) && (own(entry.uses, action) ?? []).every(allowsAsStep),
      );
      return [domain, { ...entry, actions: Object.fromEntries(kept) }];
    });
  return { index: { ...index, domains: Object.fromEntries(domains) }, allowsAsStep };
}

// A mistyped glob in a deny list would otherwise forbid nothing, silently.
function matching(globs: string[], variable: string, index: PlanIndex): (key: string) => boolean {
  const keys = Object.entries(index.domains).flatMap(([domain, { actions }]) =>
    Object.keys(actions).map((action) => `${domain}.${action}`),
  );
  const tests = globs.map((glob) => {
    const isMatch = picomatch(glob, { nonegate: true });
    const test = (key: string): boolean => isMatch(key);
    if (keys.some(test)) return test;
    const hint = didYouMean(glob, [...Object.keys(index.domains).map((domain) => `${domain}.*`), ...keys]);
    throw new Refusal(`${variable}: "${glob}" matches no domain.action.${hint}`);
  });
  return (key) => tests.some((test) => test(key));
}
