// Times the comparison whose index is the argument, and sends each contender's units a second to the parent.
import benny from "benny";
import { COMPARISONS } from "./comparisons";

const { name, contenders } = COMPARISONS[Number(process.argv[2])];
const prepared = Object.entries(contenders).map(([contender, prepare]) => ({ contender, ...prepare() }));
// The first calls compile.
for (const { call } of prepared) await call();

const { results } = await benny.suite(
  name,
  benny.configure({ cases: { minSamples: 5, maxTime: 1 } }),
  ...prepared.map(({ contender, call }) => benny.add(contender, call)),
);
process.send?.(
  Object.fromEntries(
    prepared.map(({ contender, units }, i) => [contender, units / results[i].details.median]),
  ),
);
