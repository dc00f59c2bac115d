// Turns an experiment with a sweep into one plain experiment per point.
import { POLICIES, policyNames } from "../model/policies";
import { checkLength, parse, show, suggestion } from "../model/schema";
import { sweepSchema } from "./experiment-schema";

type Tree = Record<string, unknown>;

export interface SweepPoint {
  /** The swept parameters' values here; empty without a sweep. */
  values: Record<string, number>;
  document: Tree;
}

const RECIPE_NAMES = ["size", "armCount", "gap", "copies"];

function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null;
}

/** A copy with the value at `path` replaced; the last step may be a new field. */
function replaced(tree: unknown, [step, ...rest]: string[], value: number, name: string): unknown {
  if (step === undefined) return value;
  const exists = isTree(tree) && Object.hasOwn(tree, step);
  if (!isTree(tree) || (!exists && (rest.length > 0 || Array.isArray(tree)))) {
    const hint = isTree(tree) && !Array.isArray(tree) ? suggestion(step, Object.keys(tree)) : "";
    throw new Error(
      `sweep has the parameter ${show(name)}, but the experiment has no ${show(step)} there${hint}`,
    );
  }
  const child = replaced(tree[step], rest, value, name);
  return Array.isArray(tree) ? tree.with(Number(step), child) : { ...tree, [step]: child };
}

function withPolicyConstant(document: Tree, name: string, value: number): Tree {
  const [type, parameter] = name.split(".");
  const policies: unknown[] = Array.isArray(document.policies) ? document.policies : [];
  const isSwept = (policy: unknown): boolean => (isTree(policy) ? policy.type : policy) === type;
  if (!policies.some(isSwept))
    throw new Error(`sweep has the parameter ${show(name)}, but ${type} is not among the policies`);
  const swept = policies.map((policy) =>
    isSwept(policy) ? { ...(isTree(policy) ? policy : { type }), [parameter]: value } : policy,
  );
  return { ...document, policies: swept };
}

function withValue(document: Tree, name: string, value: number): Tree {
  const problem = isTree(document.problem) ? document.problem : {};
  const section = ["hardInstance", "coverage"].find((key) => key in problem) ?? "actions";
  const short = [
    "horizon",
    ...(section === "hardInstance" ? RECIPE_NAMES : section in problem ? ["size"] : []),
  ];
  const constants = policyNames.flatMap((type) =>
    Object.keys(POLICIES[type].parameters ?? {}).map((parameter) => `${type}.${parameter}`),
  );
  if (constants.includes(name)) return withPolicyConstant(document, name, value);
  if (name === "horizon" || /^(problem|policies)\./.test(name))
    return replaced(document, name.split("."), value, name) as Tree;
  if (short.includes(name)) return replaced(document, ["problem", section, name], value, name) as Tree;
  if (RECIPE_NAMES.includes(name))
    throw new Error(
      `sweep has the parameter ${show(name)}, which needs a hardInstance problem${name === "size" ? " or topK actions" : ""}`,
    );
  const hint = suggestion(name === "K" ? "size" : name, [...short, ...constants]);
  throw new Error(`sweep has an unknown parameter ${show(name)}${hint}`);
}

/** Several parameters move together: point i takes the i-th value of each. */
export function sweepPoints(document: Tree): SweepPoint[] {
  const sweep = Object.entries(parse(sweepSchema, document.sweep ?? {}, "sweep"));
  if (sweep.length === 0) return [{ values: {}, document }];
  const [[firstName, firstValues]] = sweep;
  for (const [name, values] of sweep)
    checkLength(`sweep.${name}`, values, firstValues.length, `value of ${firstName}, as they move together`);
  return firstValues.map((_, i) => ({
    values: Object.fromEntries(sweep.map(([name, values]) => [name, values[i]])),
    document: sweep.reduce((partial, [name, values]) => withValue(partial, name, values[i]), document),
  }));
}
