// Times the comparison whose index is the argument, and sends each contender's units a second to the parent.
import benny from "benny";
import { COMPARISONS } from "./comparisons";

/** A shared machine's speed drifts, so the contenders take turns and each keeps its least disturbed sample. */
const TURNS = 4;

const { name, contenders } = COMPARISONS[Number(process.argv[2])];
const prepared = Object.entries(contenders).map(([contender, prepare]) => ({ contender, ...prepare() }));
const rates: Record<string, number> = {};
for (let turn = 0; turn < TURNS; turn++) {
  const { results } = await benny.suite(
    name,
    benny.configure({ cases: { minSamples: 1, maxTime: 0.4 } }),
    ...prepared.map(({ contender, call }) => benny.add(contender, call)),
  );
  for (const [i, { contender, units }] of prepared.entries())
    rates[contender] = Math.max(rates[contender] ?? 0, units / results[i].details.min);
}
process.send?.(rates);
