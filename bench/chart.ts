import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";

export interface Bar {
  group: string;
  name: string;
  rival: string;
  ratio: number;
  target?: number;
}

const COLOURS = ["#0072b2", "#56b4e9", "#009e73", "#e69f00"];

/** Each ratio as a bar from 1 on a logarithmic axis, with a tick at its target. */
export function ratioChart(bars: Bar[]): string {
  const y = ({ name, rival }: Bar): string => (rival === "reference" ? name : `${name}, over npm ${rival}`);
  const svg = Plot.plot({
    document: parseHTML("<!doctype html><html></html>").document,
    width: 760,
    marginLeft: 290,
    marginRight: 50,
    marginBottom: 44,
    x: {
      type: "log",
      grid: true,
      tickFormat: "~g",
      labelAnchor: "center",
      label: "Speed of WebAssembly over the reference (ticks are targets)",
    },
    y: { domain: bars.map(y), label: null, tickSize: 0 },
    color: { range: COLOURS, domain: new Set(bars.map(({ group }) => group)) },
    marks: [
      Plot.barX(bars, { x1: () => 1, x2: "ratio", y, fill: "group" }),
      Plot.tickX(bars, { x: "target", y, strokeWidth: 2 }),
      Plot.text(bars, {
        x: ({ ratio, target = 1 }: Bar) => Math.max(ratio, target),
        y,
        text: ({ ratio }: Bar) => `${+ratio.toPrecision(2)}×`,
        textAnchor: "start",
        dx: 5,
      }),
    ],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("style", "background: white; color: black; font-size: 12px");
  return svg.outerHTML;
}
