// Numbers and tables for people.
import { toJson } from "../node/files";

/** Without control characters, which could steer a terminal and are not allowed in XML. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\uFFFE\uFFFF]+/gu, " ");
}

/** Four significant digits, or all those of a whole part up to a billion. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (size === Infinity) return value > 0 ? "∞" : "-∞";
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return value.toExponential(3).replace(/\.?0*e\+?/, "e");
  return value.toLocaleString(
    "en",
    size >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 },
  );
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** Lists a few numbers, and counts the rest. */
export function listing(values: number[]): string {
  const shown = values.slice(0, 12).map(figure).join(", ");
  return values.length > 12 ? `${shown}, … (${figure(values.length)} in all)` : shown || "none";
}

/** `alignment` has an l or an r for each column. */
export function table(rows: string[][], alignment: string): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = [...alignment].map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number): string =>
    alignment[column] === "r" ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return cells.map((row) => `  ${row.map(pad).join("   ")}`.trimEnd()).join("\n");
}

/** Prints the value as JSON, or else the sections of text. */
export function print(json: boolean | undefined, value: unknown, sections: () => string[]): void {
  process.stdout.write(`${json ? toJson(value) : sections().filter(Boolean).join("\n\n")}\n`);
}
