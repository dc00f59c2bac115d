import { simulate } from "semibandit";
import { expect, it } from "vitest";

const problem = { arms: [0.5, 0.25], actions: { type: "list", sets: [[0], [1]] } };
const regretsOf = (policy) => simulate({ problem, policy, horizon: 8, runs: 3 }).finalRegrets;

it("a class may have its methods as fields, and a factory may be a plain function", () => {
  class Worst {
    select = () => [1];
    update = () => {};
  }
  function worst() {
    return new Worst();
  }
  for (const policy of [Worst, worst]) expect(regretsOf(policy)).toEqual([2, 2, 2]);
});

it("what a policy does to its context does not reach the next run", () => {
  const takeLast = ({ actions }) => {
    const last = actions.sets.pop();
    return { select: () => last, update() {} };
  };
  expect(regretsOf(takeLast)).toEqual([2, 2, 2]);
});

it.each([
  [() => ({ select: () => [0] }), "got an object without update"],
  [async () => ({}), "got a promise without select"],
])("a policy that is not one is told what it lacks: %#", (policy, message) => {
  expect(() => regretsOf(policy)).toThrow(message);
});
