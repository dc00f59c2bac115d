import { existsSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import { type CustomPolicy, type Trial, tryPolicy } from "semibandit";
import { messageOf } from "../../node/files";
import { type InstanceFlags, instanceOf, jsonOption, parseNumber, withInstanceFlags } from "../options";
import { figure, print, table } from "../text";

async function loadPolicy(path: string): Promise<CustomPolicy> {
  if (!existsSync(path)) throw new Error(`${path}: there is no such module`);
  const module = await import(pathToFileURL(path).href).catch((cause) => {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  });
  const policy = module.default ?? (module.select ? module : undefined);
  if (typeof policy === "function" || policy?.select) return policy;
  throw new Error(
    `${path}: the default export must be a policy with select and update, or a function that returns one`,
  );
}

/** An error keeps to one line, so one that comes from the user's module is given its place there. */
function locatingErrors(path: string, work: () => Trial): Trial {
  try {
    return work();
  } catch (cause) {
    const place = (cause as Error)?.stack?.split(basename(path))[1]?.match(/^:\d+:\d+/);
    throw place ? new Error(`${path}${place}: ${messageOf(cause)}`, { cause }) : cause;
  }
}

function describe(trial: Trial, name: string, horizon: number): string[] {
  const rows = [{ ...trial, policy: name }, ...trial.baselines].map(
    ({ policy, meanRegret, standardError, multiple }) => [
      policy,
      figure(meanRegret),
      figure(standardError),
      `${multiple.toFixed(2)}×`,
    ],
  );
  const [least, most] = [Math.min, Math.max].map((pick) =>
    figure(trial.regretByBest.reduce((a, b) => pick(a, b))),
  );
  const blind = (horizon * trial.gap * (1 - 1 / trial.actionCount)) / trial.lowerBound;
  return [
    `Hard instance: ${trial.actionCount} actions, gap ${figure(trial.gap)}, ${figure(horizon)} rounds, ${trial.runs} runs with each action best in turn.\n` +
      `No policy's regret is below ${figure(trial.lowerBound)} on average (Lemma 12). Playing at random scores ${blind.toFixed(2)}× that.`,
    table([["policy", "regret", "standard error", "of the bound"], ...rows], "lrrr"),
    `Depending on which action was best, ${name} lost from ${least} to ${most}.`,
  ];
}

export function trialCommand(program: Command): void {
  const command = program
    .command("trial")
    .description("measure your own policy against the lower bound and the built-in policies")
    .argument("<module>", "a JavaScript module whose default export makes your policy");
  withInstanceFlags(command)
    .option("--runs <n>", "at least this many runs (default 20)", parseNumber)
    .option("--seed <seed>", "default 0", parseNumber)
    .addOption(jsonOption())
    .action(async (path: string, flags: InstanceFlags & { runs?: number; seed?: number }) => {
      const { horizon, runs, seed } = flags;
      if (horizon === undefined) throw new Error("--horizon is required");
      const input = { ...instanceOf(flags).input, policy: await loadPolicy(path), horizon, runs, seed };
      const trial = locatingErrors(path, () => tryPolicy(input));
      print(flags.json, trial, () => describe(trial, path, horizon));
    });
}
