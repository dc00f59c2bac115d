import { type Command, Option } from "commander";
import {
  asymptoticBound,
  type HardestMeans,
  type LowerBounds,
  lowerBounds,
  type UpperBounds,
  upperBounds,
} from "semibandit";
import { horizonSchema, parse, whole } from "../../model/schema";
import { readArmsTable } from "../../node/arms-table";
import { type InstanceFlags, instanceOf, jsonOption, withInstanceFlags } from "../options";
import { figure, listing, percent, print, table } from "../text";

const LISTED_ARMS = 20;

function problemRows(means: number[], lower: LowerBounds, hardest?: HardestMeans): string[][] {
  const found = hardest && (hardest.method === "closedForm" ? "closed form" : "best found");
  return [
    [found ? `hardest means (${found})` : "best action's means", listing(means)],
    [
      "shared arms I",
      `${listing(lower.shared)}; K_I = ${means.length - lower.shared.length} of K = ${means.length}`,
    ],
    ["hardness V", figure(lower.value)],
    ...(hardest ? [[`γ_g and γ_∞ (${found})`, listing([hardest.gini, hardest.lipschitz])]] : []),
    ...(lower.maxGap
      ? [["hard instance", `${lower.actionCount} actions, for any gap up to ${figure(lower.maxGap)}`]]
      : []),
    ...(lower.monotone ? [] : [["reward", "not monotone"]]),
  ];
}

function row(
  name: string,
  value: number | undefined,
  absent: string | undefined,
  note: string,
  unit = "",
): string[] {
  return value === undefined ? [name, "none", absent ?? ""] : [name, `${figure(value)}${unit}`, note];
}

function floorRows(lower: LowerBounds): string[][] {
  const { absent, established, horizonGap = 0 } = lower;
  const verdict = (holds: boolean, at: string): string => `${holds ? "" : "NOT "}established at this ${at}`;
  return [
    row(
      "Theorem 1",
      lower.problemDependent,
      absent.problemDependent,
      `asymptotic; ${verdict(established.problemDependent, "gap")}`,
      " · ln T",
    ),
    row(
      "Lemma 7",
      lower.instanceConstant,
      absent.instanceConstant,
      "asymptotic, on the hard instance at this gap",
      " · ln T",
    ),
    row(
      "Theorem 2",
      lower.problemIndependent,
      absent.problemIndependent,
      `at the horizon; ${verdict(established.problemIndependent, "horizon")}`,
    ),
    row(
      "Lemma 12, worst gap",
      lower.horizonBound,
      absent.horizonBound,
      `at the horizon, with a gap of ${figure(horizonGap)}`,
    ),
    row("Lemma 12, this gap", lower.instanceBound, absent.instanceBound, "at the horizon"),
  ];
}

function ceilingRows(upper: UpperBounds): string[][] {
  const { absent, smoothness } = upper;
  const caveat = smoothness?.method === "bestFound" ? "; an estimate, as γ_g and γ_∞ were searched for" : "";
  return [
    row("BC-UCB", upper.bcUcb, absent.bcUcb, `at the horizon${caveat}`),
    row("CombUCB1", upper.combUcb1, absent.combUcb1, "at the horizon"),
    row("CombUCB1, any gap", upper.combUcb1GapFree, absent.combUcb1GapFree, "at the horizon"),
  ];
}

function boundReward(flags: InstanceFlags): void {
  const { input, hardest } = instanceOf(flags);
  const { means, horizon, ...common } = input;
  const lower = lowerBounds(input);
  const upper = horizon === undefined ? undefined : upperBounds({ ...common, size: means.length, horizon });
  print(flags.json, { ...lower, means, hardest, upper }, () => [
    `Problem\n${table(problemRows(means, lower, hardest), "ll")}`,
    `Lower bounds on regret\n${table(floorRows(lower), "lrl")}`,
    `Upper bounds on regret\n${upper ? table(ceilingRows(upper), "lrl") : "  need --horizon"}`,
  ]);
}

function boundArms(path: string, { size = 1, horizon, json }: InstanceFlags): void {
  const { arms: means, names } = readArmsTable(path);
  parse(whole(1, means.length), size, "--size");
  const logHorizon = horizon === undefined ? undefined : Math.log(parse(horizonSchema, horizon, "--horizon"));
  const { constant, source, terms } = asymptoticBound({ arms: means, actions: { type: "topK", size } });
  const termOf = new Map(terms.map((term) => [term.index, term]));
  const arms = means.map((mean, index) => {
    const term = termOf.get(index);
    const pulls = term && logHorizon !== undefined ? term.pullsPerLog * logHorizon : undefined;
    return { index, name: names?.[index], mean, gap: 0, share: 0, ...term, pulls };
  });
  print(json, { asymptoticConstant: constant, source, arms }, () => {
    const nameOf = ({ name, index }: (typeof arms)[number]): string => name ?? `arm ${index}`;
    const best = arms.filter(({ gap }) => gap === 0);
    const hardest = arms.filter(({ gap }) => gap > 0).sort((a, b) => b.share - a.share);
    const rows = [
      ...best.slice(0, LISTED_ARMS).map((arm) => [nameOf(arm), figure(arm.mean), "best"]),
      ...hardest
        .slice(0, LISTED_ARMS)
        .map((arm) => [
          nameOf(arm),
          figure(arm.mean),
          figure(arm.gap),
          percent(arm.share),
          `${figure(arm.pullsPerLog ?? 0)} · ln T`,
          arm.pulls === undefined ? "" : figure(arm.pulls),
        ]),
    ];
    const heading = [
      "arm",
      "mean",
      "gap",
      "share of bound",
      "pulls needed",
      horizon ? `at T = ${figure(horizon)}` : "",
    ];
    return [
      `Regret of any consistent policy: at least ${figure(constant)} · ln T as T → ∞ (${source})`,
      table([heading, ...rows], "lrrrrr"),
      rows.length < arms.length ? `${arms.length - rows.length} more arms are listed by --json.` : "",
      "These figures are asymptotic: at a finite horizon a good policy may need fewer pulls.",
    ];
  });
}

export function boundCommand(program: Command): void {
  const armsOption = new Option(
    "--arms <file>",
    "a CSV or TSV table of Bernoulli arms, of which --size (default 1) are played each round",
  );
  withInstanceFlags(
    program.command("bound").description("the regret bounds of a reward, or of a table of arms"),
  )
    .addOption(armsOption.conflicts(["reward", "means", "armCount", "gap", "copies"]))
    .addOption(jsonOption())
    .action((flags: InstanceFlags & { arms?: string }) =>
      flags.arms === undefined ? boundReward(flags) : boundArms(flags.arms, flags),
    );
}
