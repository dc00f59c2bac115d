// A syntax tree to the instructions that assembly/portable/formula.ts runs.
import { ARM_SLOT, INSTRUCTION, Op } from "../../assembly/portable/formula";
import { formulaError, parseFormula, type Syntax } from "./formula-syntax";
import { show, suggestion } from "./schema";

export interface Program {
  code: Int32Array;
  slots: Float64Array;
  result: number;
}

const OPERATORS = new Map([
  ["+", Op.Add],
  ["-", Op.Subtract],
  ["*", Op.Multiply],
  ["/", Op.Divide],
  ["^", Op.Power],
]);
const FUNCTIONS = new Map([
  ["sum", Op.Sum],
  ["prod", Op.Product],
  ["exp", Op.Exp],
  ["log", Op.Log],
  ["ln", Op.Log],
  ["sqrt", Op.Sqrt],
]);
const CONSTANTS = new Map([
  ["e", Math.E],
  ["pi", Math.PI],
]);

function columnOf(node: Syntax): number {
  return node.column ?? (node.type === "BinaryExpression" ? columnOf(node.left) : 1);
}

export function compileFormula(formula: string): Program {
  const code: number[] = [];
  const slots: number[] = [0];
  const perArm = new Set([ARM_SLOT]);
  const newSlot = (value: number): number => slots.push(value) - 1;

  function fail(node: Syntax, cause: string): never {
    throw formulaError(formula, columnOf(node), cause);
  }

  /** What depends on x goes to `body`, the loop of the enclosing sum; the rest runs before it. */
  function emit(op: Op, left: number, right: number, body: number[] | undefined): number {
    const target = newSlot(0);
    if (perArm.has(left) || perArm.has(right)) perArm.add(target);
    (body && perArm.has(target) ? body : code).push(op, target, left, right);
    return target;
  }

  function aggregate(op: Op, term: Syntax): number {
    const body: number[] = [];
    const termSlot = compile(term, body);
    const target = newSlot(0);
    code.push(op, target, code.length + INSTRUCTION + body.length, termSlot, ...body);
    return target;
  }

  function name(node: Syntax & { name: string }, body: number[] | undefined): number {
    if (node.name === "x") return body ? ARM_SLOT : fail(node, "x must be inside sum(...) or prod(...)");
    const constant = CONSTANTS.get(node.name);
    if (constant !== undefined) return newSlot(constant);
    return fail(node, `unknown name ${show(node.name)}; the arms' means are x`);
  }

  function call(node: Syntax & { type: "CallExpression" }, body: number[] | undefined): number {
    if (node.callee.type !== "Identifier") return fail(node, "expected * before (");
    const called = node.callee.name;
    const op = FUNCTIONS.get(called);
    if (op === undefined) {
      return fail(node, `unknown function ${show(called)}${suggestion(called, [...FUNCTIONS.keys()])}`);
    }
    if (node.arguments.length !== 1) return fail(node.arguments[1] ?? node, `${called} takes one argument`);
    if (op === Op.Sum || op === Op.Product) return aggregate(op, node.arguments[0]);
    const argument = compile(node.arguments[0], body);
    return emit(op, argument, argument, body);
  }

  function compile(node: Syntax, body?: number[]): number {
    switch (node.type) {
      case "Literal":
        return Number.isFinite(node.value)
          ? newSlot(node.value as number)
          : fail(node, "expected a finite number");
      case "Identifier":
        return name(node, body);
      case "CallExpression":
        return call(node, body);
      case "UnaryExpression": {
        const argument = compile(node.argument, body);
        if (node.operator === "+") return argument;
        if (node.operator !== "-") return fail(node, `unexpected ${node.operator}`);
        return emit(Op.Negate, argument, argument, body);
      }
      case "BinaryExpression":
        return emit(
          OPERATORS.get(node.operator) as Op,
          compile(node.left, body),
          compile(node.right, body),
          body,
        );
      case "Compound":
        return node.body.length > 1
          ? fail(node.body[1], "expected an operator")
          : fail(node, "the formula is empty");
      default:
        return fail(node, "only numbers, x, + - * / ^ and calls are allowed");
    }
  }

  const result = compile(parseFormula(formula));
  return { code: Int32Array.from(code), slots: Float64Array.from(slots), result };
}
