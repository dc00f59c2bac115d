// SVG figures, drawn with Observable Plot.
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { figure, printable } from "../text";
import { type Entry, type Sweep, type SweepSeries, seriesOf } from "./summary";

interface Key {
  label: string;
  colour: string;
  dash?: string;
  isPoint?: boolean;
}

/** Okabe and Ito's palette, which readers with colour blindness can tell apart. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#777777"];
const HORIZON_BOUND = "lower bound at the horizon (mean over best actions)";
const BOUND_DASH = "7 4";
const [WIDTH, PLOT_HEIGHT, MARGIN_LEFT, KEY_HEIGHT, CHARACTER_WIDTH] = [640, 380, 72, 19, 6.8];
const SVG = "http://www.w3.org/2000/svg";
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const AXIS_NAMES: Record<string, string> = {
  size: "Action size K",
  armCount: "Base arms m",
  gap: "Gap Δ",
  horizon: "Horizon T",
  copies: "Copies M",
};

function keyOf(label: string, index: number): Key {
  return {
    label,
    colour: COLOURS[index % COLOURS.length],
    dash: [undefined, "2 3", "9 3 2 3"][Math.floor(index / COLOURS.length) % 3],
  };
}

function powerOfTen(value: number): string {
  return `10${[...String(Math.round(Math.log10(value)))].map((digit) => SUPERSCRIPTS[Number(digit)] ?? "⁻").join("")}`;
}

/** Powers of ten; with 2 and 5 times them over a short range, and even steps over a very short one. */
function logTicks([low, high]: number[]): Plot.AxisOptions {
  const decades = Math.log10(high / low);
  const steps = decades > 2.5 ? [1] : decades > 0.8 ? [1, 2, 5] : [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
  const first = Math.floor(Math.log10(low));
  const ticks = Array.from({ length: decades + 3 }, (_, i) =>
    steps.map((step) => Number(`${step}e${first + i}`)),
  ).flat();
  return {
    ticks: ticks.filter((tick) => tick >= low && tick <= high),
    tickFormat: decades > 2.5 ? powerOfTen : figure,
  };
}

function axes(x: Plot.AxisOptions, y: Plot.AxisOptions): Plot.Markish[] {
  const plain = { labelAnchor: "center", labelArrow: "none", tickSize: 4 } as const;
  return [
    Plot.gridY({ ticks: y.ticks, strokeOpacity: 0.12 }),
    Plot.axisX({ ...plain, labelOffset: 40, ...x }),
    Plot.axisY({ ...plain, labelOffset: MARGIN_LEFT - 4, ...y }),
    Plot.frame({ anchor: "left" }),
    Plot.frame({ anchor: "bottom" }),
  ];
}

/** Draws the plot with its legend underneath, where it hides nothing. Text only ever enters as text nodes. */
function render(options: Plot.PlotOptions, keys: Key[], description: string): string {
  const { document } = parseHTML("<!doctype html><html></html>");
  const longest = Math.max(...keys.map(({ label }) => label.length)) * CHARACTER_WIDTH + 48;
  const columns = Math.max(1, Math.floor((WIDTH - MARGIN_LEFT) / longest));
  const rows = Math.ceil(keys.length / columns);
  const legendHeight = rows * KEY_HEIGHT + 10;
  const frame = {
    width: WIDTH,
    height: PLOT_HEIGHT + legendHeight,
    marginLeft: MARGIN_LEFT,
    marginRight: 34,
    marginTop: 14,
    marginBottom: 46 + legendHeight,
  };
  const svg = Plot.plot({ ...options, ...frame, document });
  const make = (
    name: string,
    attributes: Record<string, string | number | undefined>,
    text = "",
  ): Element => {
    const element = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes))
      if (value !== undefined) element.setAttribute(key, String(value));
    element.textContent = printable(text);
    return element;
  };

  for (const [index, { label, colour, dash, isPoint }] of keys.entries()) {
    const x = MARGIN_LEFT + Math.floor(index / rows) * longest;
    const y = PLOT_HEIGHT + 14 + (index % rows) * KEY_HEIGHT;
    svg.append(
      isPoint
        ? make("circle", { cx: x + 12, cy: y, r: 4, fill: colour })
        : make("line", {
            x1: x,
            x2: x + 25,
            y1: y,
            y2: y,
            stroke: colour,
            "stroke-width": 2,
            "stroke-dasharray": dash,
          }),
      make("text", { x: x + 32, y: y + 4, "text-anchor": "start" }, label),
    );
  }
  svg.querySelector("style")?.remove();
  svg.prepend(make("title", {}, description), make("rect", { width: "100%", height: "100%", fill: "white" }));
  for (const [name, value] of Object.entries({
    xmlns: SVG,
    color: "black",
    "font-family": "Helvetica, Arial, sans-serif",
    "font-size": "13",
  })) {
    svg.setAttribute(name, value);
  }
  return svg.outerHTML;
}

export function regretFigure(entries: Entry[]): string {
  const { horizon, bounds } = entries[0].result;
  const start = Math.max(1, 10 ** (Math.floor(Math.log10(horizon)) - 3));
  const domain = [start, Math.max(horizon, 2)];
  const keys = entries.map(({ label }, index) => keyOf(label, index));
  const curves = entries.map(({ result: { rounds, meanRegret, quantiles } }) =>
    rounds
      .map((x, i) => ({ x, y: meanRegret[i], low: quantiles.p5[i], high: quantiles.p95[i] }))
      .filter(({ x }) => x >= start),
  );
  const marks: Plot.Markish[] = [
    curves.map((curve, i) =>
      Plot.areaY(curve, { x: "x", y1: "low", y2: "high", fill: keys[i].colour, fillOpacity: 0.14 }),
    ),
    curves.map((curve, i) =>
      Plot.line(curve, {
        x: "x",
        y: "y",
        stroke: keys[i].colour,
        strokeWidth: 2,
        strokeDasharray: keys[i].dash,
      }),
    ),
  ];
  const heights = curves.flat().flatMap(({ y, low, high }) => [y, low, high]);
  let top = heights.reduce((a, b) => Math.max(a, b), 0) || 1;

  const constant = bounds.asymptoticConstant;
  if (constant && constant < Infinity) {
    // A bound far above every curve would flatten them, so it is then left off the scale.
    const isShown = constant * Math.log(horizon) <= 3 * top;
    const label = `asymptotic lower bound, ${figure(constant)} ln t${isShown ? "" : " (off the scale)"}`;
    keys.push({ label, colour: "black", dash: BOUND_DASH });
    if (isShown) {
      top = Math.max(top, constant * Math.log(horizon));
      marks.push(
        Plot.line(
          domain.map((x) => [x, constant * Math.log(x)]),
          { strokeWidth: 1.5, strokeDasharray: BOUND_DASH },
        ),
      );
    }
  }
  if (bounds.instanceBound) {
    top = Math.max(top, bounds.instanceBound);
    keys.push({ label: HORIZON_BOUND, colour: "black", isPoint: true });
    marks.push(Plot.dot([[horizon, bounds.instanceBound]], { fill: "black", r: 4 }));
  }
  const y = { domain: [heights.reduce((a, b) => Math.min(a, b), 0), top], nice: true };
  const frame = axes(
    { label: "Round t", ...logTicks(domain) },
    { label: "Regret (mean, 5–95% of runs)", ticks: 6, tickFormat: figure },
  );
  return render(
    { x: { type: "log", domain }, y, marks: [...frame, ...marks] },
    keys,
    "Regret against the round, on a logarithmic axis",
  );
}

function boundSeries(points: Entry[][], parameter: string): (SweepSeries & Key)[] {
  const along = (
    label: string,
    dash: string,
    boundOf: (result: Entry["result"]) => number,
  ): SweepSeries & Key => {
    const all = points.map(([{ values, result }]) => ({
      x: values[parameter],
      y: boundOf(result),
      margin: 0,
    }));
    return {
      ...seriesOf(
        label,
        all.filter(({ y }) => y > 0 && y < Infinity),
      ),
      colour: "black",
      dash,
    };
  };
  return [
    along(
      "asymptotic lower bound",
      BOUND_DASH,
      ({ bounds, horizon }) => (bounds.asymptoticConstant ?? 0) * Math.log(horizon),
    ),
    along(HORIZON_BOUND, "1.5 3", ({ bounds }) => bounds.instanceBound ?? 0),
  ].filter((series) => series.points.length > 1);
}

/** Log-log, unless a value is not positive. */
export function sweepFigure(points: Entry[][], { parameter, company, series }: Sweep): string {
  const policies = series.map((each, index) => ({ ...each, ...keyOf(each.label, index) }));
  // A bound far above every curve is outside its regime, and would only flatten them.
  const ceiling = 10 * Math.max(...policies.flatMap((line) => line.points.map(({ y }) => y)));
  const lines = [
    ...policies,
    ...boundSeries(points, parameter).filter((line) => line.points.some(({ y }) => y <= ceiling)),
  ];
  const all = lines.flatMap((line) => line.points);
  const scaleOf = (values: number[], padding: number): { type: "log" | "linear"; domain: number[] } => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    if (low > 0) return { type: "log", domain: [low / padding, high * padding] };
    const pad = (high - low || 1) * 0.04;
    return { type: "linear", domain: [low - pad, high + pad] };
  };
  const x = scaleOf(
    all.map((point) => point.x),
    1.08,
  );
  const y = scaleOf(
    // An interval that reaches far towards 0 runs into the axis.
    all.flatMap(({ y, margin }) => [y, y + margin, y > 0 ? Math.max(y - margin, y / 4) : y - margin]),
    1.25,
  );
  const swept = [...new Set(all.map((point) => point.x))];
  const place = x.type === "log" ? Math.log : Number;
  const labelRoom = (place(x.domain[1]) - place(x.domain[0])) / 9;
  const isRoomy = swept.every((a) =>
    swept.every((b) => a === b || Math.abs(place(a) - place(b)) > labelRoom),
  );
  const xTicks = isRoomy ? { ticks: swept, tickFormat: figure } : x.type === "log" ? logTicks(x.domain) : {};
  const within = (value: number): number => Math.min(y.domain[1], Math.max(y.domain[0], value));
  const marks = [
    ...axes(
      {
        label: printable(
          (Object.hasOwn(AXIS_NAMES, parameter) ? AXIS_NAMES[parameter] : parameter) + company,
        ),
        ...xTicks,
      },
      {
        label: "Regret at the horizon (mean, 95% interval)",
        ...(y.type === "log" ? logTicks(y.domain) : { tickFormat: figure }),
      },
    ),
    lines.map(({ points: data, colour, dash }) =>
      Plot.line(data, { x: "x", y: "y", stroke: colour, strokeWidth: 1.8, strokeDasharray: dash }),
    ),
    policies.map(({ points: data, colour }) => [
      Plot.ruleX(data, {
        x: "x",
        y1: (point) => within(point.y - point.margin),
        y2: (point) => within(point.y + point.margin),
        stroke: colour,
      }),
      Plot.dot(data, { x: "x", y: "y", fill: colour, r: 3.2 }),
    ]),
  ];
  const keys = lines.map((line) => ({
    ...line,
    label: line.exponent === undefined ? line.label : `${line.label}, exponent ${line.exponent.toFixed(2)}`,
  }));
  return render({ x, y, marks }, keys, `Regret at the horizon against ${parameter}`);
}
