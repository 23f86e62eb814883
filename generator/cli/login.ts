import { planInMemory } from "../../templates/model/plan/plan.ts";
import { loadLogin } from "../../templates/runtime/index.ts";
import { lockedPlan } from "../lock/locked-plan.ts";
import { type Given, namesFolder } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { planOfFolder } from "./server-folder.ts";
import { printAside } from "./terminal.ts";

const command = (name: "logIn" | "logOut") => ({
  async run(given: Given): Promise<number> {
    const plan = namesFolder(given)
      ? planOfFolder(given.spec)
      : planInMemory((await withProgress("Planning", () => lockedPlan(given))).plan);
    const act = (await loadLogin())[name];
    await act({ plan, env: process.env, device: given.device, say: (text) => printAside(text.split("\n")) });
    return 0;
  },
});

export const login = command("logIn");
export const logout = command("logOut");
