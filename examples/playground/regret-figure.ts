// The policies' regret curves beside the bounds that hold on this instance, and the table that is their key.
import * as Plot from "@observablehq/plot";
import type { LowerBounds, SimulationResult } from "semibandit";
import { byId, element, swatch } from "./dom";
import { type Answer, POLICIES, POLICY_NAMES, type PolicyName } from "./messages";
import { figure } from "./text";

/** From Okabe and Ito's palette, which readers with colour blindness can tell apart. */
const COLOURS: Record<PolicyName, string> = {
  cucb: "#0072b2",
  bcUcb: "#d55e00",
  thompson: "#009e73",
  klUcb: "#cc79a7",
};
const DASHES = { dashed: "7 4", dotted: "1.5 3" };
const INK = "currentColor";
const DECADES = 3;

interface Asymptote {
  label: string;
  constant: number;
  style: keyof typeof DASHES;
}

/** Not "10K" for thousands, since K is the action size. */
function tickLabel(value: number): string {
  return value >= 1e5 ? value.toExponential().replace("+", "") : figure(value);
}

function asymptotesOf({ instanceConstant, problemDependent, established }: LowerBounds): Asymptote[] {
  const standing = established.problemDependent ? "" : ", not established";
  const all: Asymptote[] = [
    { label: "Lemma 7, asymptotic", constant: instanceConstant ?? 0, style: "dashed" },
    { label: `Theorem 1, asymptotic${standing}`, constant: problemDependent ?? 0, style: "dotted" },
  ];
  return all.filter(({ constant }) => constant > 0 && constant < Infinity);
}

function curveMarks(
  policy: PolicyName,
  { rounds, meanRegret, quantiles }: SimulationResult,
  start: number,
): Plot.Markish {
  const points = rounds
    .map((x, i) => ({ x, y: meanRegret[i], low: quantiles.p5[i], high: quantiles.p95[i] }))
    .filter(({ x }) => x >= start);
  const colour = COLOURS[policy];
  return [
    Plot.areaY(points, { x: "x", y1: "low", y2: "high", fill: colour, fillOpacity: 0.14, className: "band" }),
    Plot.line(points, { x: "x", y: "y", stroke: colour, strokeWidth: 2, className: "curve" }),
  ];
}

function regretFigure(
  { question: { horizon }, results }: Answer,
  asymptotes: Asymptote[],
  instanceBound = 0,
): Element {
  const width = byId("regret-figure").clientWidth;
  const firstPower = Math.max(0, Math.floor(Math.log10(horizon)) - DECADES);
  const domain = [10 ** firstPower, horizon];
  const plain = { labelAnchor: "center", labelArrow: "none", tickSize: 4 } as const;
  const powers = Array.from({ length: DECADES + 1 }, (_, step) => 10 ** (firstPower + step));
  return Plot.plot({
    width,
    height: Math.max(260, Math.min(340, 0.5 * width)),
    marginLeft: 66,
    marginRight: 16,
    marginTop: 12,
    marginBottom: 42,
    style: { fontSize: "12px" },
    ariaLabel: "Regret against the round, on a logarithmic axis; the table below gives the last values",
    x: {
      ...plain,
      label: "Round t",
      type: "log",
      domain,
      ticks: powers.filter((power) => power <= horizon),
      tickFormat: tickLabel,
    },
    y: { ...plain, label: "Regret", zero: true, nice: true, grid: true, ticks: 6, tickFormat: tickLabel },
    marks: [
      Plot.frame({ anchor: "left" }),
      Plot.frame({ anchor: "bottom" }),
      POLICY_NAMES.map((policy) => results[policy] && curveMarks(policy, results[policy], domain[0])),
      asymptotes.map(({ constant, style }) =>
        Plot.line(
          domain.map((x) => [x, constant * Math.log(x)]),
          { strokeWidth: 1.5, strokeDasharray: DASHES[style] },
        ),
      ),
      instanceBound > 0 ? Plot.dot([[horizon, instanceBound]], { fill: INK, r: 4 }) : null,
    ],
  });
}

function keyRow(sample: HTMLElement, name: string, value: string): HTMLElement {
  const heading = element("th", {}, sample, name);
  heading.scope = "row";
  return element("tr", {}, heading, element("td", {}, value));
}

function outcomeOf(policy: PolicyName, { results, refusals, running }: Answer): string {
  const result = results[policy];
  if (!result) return refusals[policy] ? "cannot run" : policy === running ? "simulating…" : "waiting";
  const last = result.rounds.length - 1;
  return `${figure(result.meanRegret[last])} ± ${figure(+result.standardError[last].toPrecision(2))}`;
}

export function showRegret(answer: Answer, bounds: LowerBounds): void {
  const { instanceBound } = bounds;
  const atHorizon = ({ constant }: Asymptote): number => constant * Math.log(answer.question.horizon);
  const highest = Math.max(0, ...Object.values(answer.results).flatMap(({ meanRegret }) => meanRegret));
  // A bound far above every curve would flatten them, so it is then left off the scale.
  const isShown = (asymptote: Asymptote): boolean => highest === 0 || atHorizon(asymptote) <= 4 * highest;
  const asymptotes = asymptotesOf(bounds);

  byId("regret-figure").replaceChildren(regretFigure(answer, asymptotes.filter(isShown), instanceBound));
  byId("regret-rows").replaceChildren(
    ...POLICY_NAMES.map((policy) =>
      keyRow(swatch("solid", COLOURS[policy]), POLICIES[policy], outcomeOf(policy, answer)),
    ),
    ...asymptotes.map((each) =>
      keyRow(
        swatch(each.style, INK),
        `${each.label}${isShown(each) ? "" : " (off the scale)"}`,
        figure(atHorizon(each)),
      ),
    ),
    instanceBound
      ? keyRow(swatch("point", INK), "Lemma 12, averaged over which action is best", figure(instanceBound))
      : "",
  );
}
