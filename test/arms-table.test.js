import { join } from "node:path";
import { expect, it } from "vitest";
import { readArmsTable } from "../src/node/arms-table";
import { scratch } from "./command-line.js";

const readTable = (contents) => readArmsTable(join(scratch({ "arms.csv": contents }), "arms.csv"));
const expected = { arms: [0.125, 0.07], names: ["Café", "b"] };

it.each([
  ["clean", "name,mean\nCafé,0.125\nb,0.07\n"],
  ["a byte-order mark and CRLF", "\uFEFFname,mean\r\nCafé,0.125\r\nb,0.07"],
  ["mixed line ends", "name,mean\rCafé,0.125\r\nb,0.07\n"],
  ["semicolons with decimal commas", "name;mean\nCafé;0,125\nb;0,07\n"],
  ["a sep= line", "sep=;\nname;mean\nCafé;1,25E-01\nb;7,0 %\n"],
  ["tabs and percentages", "name\tmean\nCafé\t12.5%\nb\t7%\n"],
  ["exponents", "name,mean\nCafé,1.25E-01\nb,.07\n"],
  ["case, spacing and extra columns", " Note , MEAN ,Name \nx, 0.125 ,Cafe\u0301\n,0.07, b\n"],
  ["a title and empty rows", 'Clicks; "May", 2026,,\n,,\n\nname,mean,\nCafé,0.125,\n,,\nb,0.07,\n\n'],
  ["a title that looks like a header", "Clicks, mean, 2026\nname,mean\nCafé,0.125\nb,0.07\n"],
  ["an index and notes without headings", ",name,mean,\n0,Café,0.125,new\n1,b,0.07,\n"],
  ["counts with grouped thousands", 'name,successes,trials\nCafé,250,"2,000"\nb,"70,000","1,000,000"\n'],
  ["counts grouped by points", "name;successes;trials\nCafé;250;2.000\nb;7,0;100\n"],
  ["counts grouped by spaces, with decimals", "name;successes;trials\nCafé;250;2\u00a0000\nb;7.00;1E+02\n"],
  ["counts that only thousands can explain", "name\tsuccesses\ttrials\nCafé\t250\t2,000\nb\t7\t100\n"],
  ["counts beside their rounded mean", "name,successes,trials,mean\nCafé,1,8,0.13\nb,7,100,\n"],
])("reads %s", (_, contents) => {
  expect(readTable(contents)).toEqual(expected);
});

it("reads a single column with decimal commas", () => {
  expect(readTable("Mean\n0,125\n0,07\n")).toEqual({ arms: expected.arms });
});

it.each([
  ["name,mean\n\na,\n", 'row 3, column "mean": the cell is empty'],
  ["name,mean\n,0.5\n", 'row 2, column "name": the cell is empty'],
  ["name,mean\na,12.5\n", 'row 2, column "mean": "12.5" is not a number from 0 to 1'],
  ["name,mean\na,n/a\n", '"n/a" is not a number'],
  ["name,mean\na,0,5\n", 'row 2, column 3: "5" has no heading'],
  ["successes;trials\n1;2,000\n", 'row 2, column "trials": "2,000" is ambiguous'],
  ["successes,trials\n1,2.000\n", '"2.000" is ambiguous'],
  ["successes,trials\n1,5\n2.5,9\n", 'row 3, column "successes": "2.5" is not a whole number'],
  ["successes,trials\n6,5\n", "is more than the trials (5)"],
  ["successes,trials\n0,0\n", "must be at least 1"],
  ["successes,trials,mean\n1,8,0.50\n", "disagrees with 1 successes in 8 trials"],
  ["name,successes,trials\na,1,5\nTotal,1,5\n", 'row 3, column 1: "Total" looks like a summary'],
  ["arm,successes,trials\na,1,5\nTotal (all),1,5\n", '"Total (all)" looks like a summary'],
  ["mean,name\n0.5,a\n0.5,Mean\n", 'row 3, column 2: "Mean" looks like a summary'],
  ["name,mean,\na,0,5\n", 'row 2, column 3: "5" has no heading'],
  ["successes,trials,,note\n1,2,000\n", 'row 2, column 3: "000" has no heading'],
  ["successes,trials,mean\n50,100,0.6\n", "disagrees with 50 successes"],
  ["mean,Mean\n0.1,0.2\n", 'two columns are called "mean"'],
  ['name,mean\n"a,0.5\nb,0.4\n', "row 2: quoted field unterminated"],
  ["name,rate\na,0.5\n", 'no header row has a column "mean"'],
  ["name,mean\n", "rows of arms below the header, got 0"],
  [Buffer.from("name,mean\nCafé,0.5\n", "latin1"), "not UTF-8"],
])("refuses %j", (contents, message) => {
  expect(() => readTable(contents)).toThrow(message);
});
