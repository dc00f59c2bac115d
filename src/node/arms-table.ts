// Bernoulli arms from a CSV or TSV file. docs/experiments.md lists what is accepted.
import Papa from "papaparse";
import { LIMITS } from "../model/limits";
import { show } from "../model/schema";
import { readText, within } from "./files";
import { type DecimalMark, readCount, readMean } from "./table-numbers";

interface ArmsTable {
  arms: number[];
  names?: string[];
}

const FIELDS = ["name", "mean", "successes", "trials"] as const;
type Field = (typeof FIELDS)[number];
/** `number` counts from 1, as a spreadsheet does. */
type Row = Partial<Record<Field, string>> & { number: number };

/** With a single column the first of these is taken, which leaves a decimal comma whole. */
const DELIMITERS = ["\t", ";", ","];
const TITLE_ROWS = 10;
const SUMMARY_NAME = /^(grand |sub)?(totals?|sum|average|mean|overall)( *\(.*\))?\W*$/i;

class CellError extends Error {
  constructor(
    readonly row: Row,
    field: Field,
    cause: string,
  ) {
    super(
      `row ${row.number}, column "${field}": ${row[field] ? `${show(row[field])} ${cause}` : "the cell is empty"}`,
    );
  }
}

function headingOf(cell: string): string {
  return cell.toLowerCase().replace(/[\s_"]/g, "");
}

/** The fields that a row names, or none if they are too few for a header. */
function headerFields(cells: string[]): Field[] {
  const headings = cells.map(headingOf);
  const isHeader =
    headings.includes("mean") || (headings.includes("successes") && headings.includes("trials"));
  return isHeader ? FIELDS.filter((field) => headings.includes(field)) : [];
}

/** A title such as "Mean" can pass for a header, so a fuller one in the next rows is preferred. −1 if there is none. */
function headerIndex(data: string[][]): number {
  const first = data.findIndex((cells) => headerFields(cells).length > 0);
  if (first < 0) return first;
  const counts = data.slice(first, first + TITLE_ROWS).map((cells) => headerFields(cells).length);
  return first + counts.indexOf(Math.max(...counts));
}

function readRows(text: string): { rows: Row[]; delimiter: string } {
  const [sheet] = DELIMITERS.map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
    return { delimiter, data, errors, at: headerIndex(data) };
  })
    .filter(({ at }) => at >= 0)
    .sort((a, b) => b.data[b.at].length - a.data[a.at].length);
  if (!sheet) {
    const start = show(text.trimStart().split("\n", 1)[0]);
    throw new Error(
      `no header row has a column "mean", or the columns "successes" and "trials"; the file starts with ${start}`,
    );
  }
  const { data, errors, at, delimiter } = sheet;
  const broken = errors.find(({ row = 0 }) => row >= at);
  if (broken) throw new Error(`row ${(broken.row ?? 0) + 1}: ${broken.message.toLowerCase()}`);

  const headings = data[at].map(headingOf);
  const fields = headerFields(data[at]);
  const twice = fields.find((field) => headings.indexOf(field) !== headings.lastIndexOf(field));
  if (twice) throw new Error(`row ${at + 1}: two columns are called "${twice}"`);
  // Digits under a blank heading, just after a number, may be the rest of "0,5" or "2,000".
  const isStray = (cell: string, column: number): boolean =>
    column >= headings.length
      ? cell !== ""
      : delimiter === "," &&
        headings[column] === "" &&
        /^(mean|successes|trials)$/.test(headings[column - 1]) &&
        /^\d/.test(cell);
  const rows = data.flatMap((raw, index): Row[] => {
    const cells = raw.map((cell) => cell.trim().normalize());
    if (index <= at || cells.every((cell) => cell === "")) return [];
    const stray = cells.findIndex(isStray);
    if (stray >= 0) {
      throw new Error(
        `row ${index + 1}, column ${stray + 1}: ${show(cells[stray])} has no heading; put quotes around a cell that holds ${show(delimiter)}`,
      );
    }
    const label = [headings.indexOf("name"), 0].find((column) => SUMMARY_NAME.test(cells[column] ?? ""));
    if (label !== undefined) {
      throw new Error(
        `row ${index + 1}, column ${label + 1}: ${show(cells[label])} looks like a summary and not an arm; delete the row or rename it`,
      );
    }
    return [
      {
        number: index + 1,
        ...Object.fromEntries(fields.map((field) => [field, cells[headings.indexOf(field)] ?? ""])),
      },
    ];
  });
  if (rows.length === 0 || rows.length > LIMITS.arms) {
    throw new Error(
      `there must be from 1 to ${LIMITS.arms} rows of arms below the header, got ${rows.length}`,
    );
  }
  return { rows, delimiter };
}

function statedMean(row: Row): { value: number; unit: number } {
  const mean = readMean(row.mean ?? "");
  if (!mean) throw new CellError(row, "mean", "is not a number from 0 to 1 or a percentage up to 100%");
  return mean;
}

function countedMean(row: Row, mark: DecimalMark): number {
  const [successes, trials] = (["successes", "trials"] as const).map((field) => {
    const count = readCount(row[field] ?? "", mark);
    if (count === undefined) throw new CellError(row, field, "is not a whole number of at least 0");
    return count;
  });
  if (trials === 0) throw new CellError(row, "trials", "must be at least 1");
  if (successes > trials) throw new CellError(row, "successes", `is more than the trials (${row.trials})`);
  const stated = row.mean ? statedMean(row) : undefined;
  if (stated && Math.abs(stated.value - successes / trials) > stated.unit / 2 + Number.EPSILON) {
    throw new CellError(row, "mean", `disagrees with ${successes} successes in ${trials} trials`);
  }
  return successes / trials;
}

/** "2,000" is 2000 or 2. The whole table is read both ways, and usually only one way makes sense. */
function countedMeans(rows: Row[], delimiter: string): number[] {
  const [point, comma] = ([".", ","] as const).map((mark) => {
    try {
      return rows.map((row) => countedMean(row, mark));
    } catch (error) {
      return error as CellError;
    }
  });
  if (point instanceof CellError) {
    if (comma instanceof CellError) throw comma.row.number > point.row.number ? comma : point;
    return comma;
  }
  const row = comma instanceof CellError ? undefined : rows.find((_, i) => point[i] !== comma[i]);
  if (!row) return point;
  const field = /[.,]/.test(row.trials ?? "") ? "trials" : "successes";
  if (delimiter === "," && row[field]?.includes(",")) return point;
  throw new CellError(
    row,
    field,
    "is ambiguous, as its mark may group thousands or start decimals; write digits only",
  );
}

export function readArmsTable(path: string): ArmsTable {
  return within(path, () => {
    const { rows, delimiter } = readRows(readText(path));
    const unnamed = rows.find(({ name }) => name === "");
    if (unnamed) throw new CellError(unnamed, "name", "");
    const isCounted = rows[0].successes !== undefined && rows[0].trials !== undefined;
    const arms = isCounted ? countedMeans(rows, delimiter) : rows.map((row) => statedMean(row).value);
    return rows[0].name === undefined ? { arms } : { arms, names: rows.map(({ name }) => name as string) };
  });
}
