// What went wrong, shown in the form.
import { byId, element } from "./dom";
import { type Fault, inputOf, setField } from "./form";
import { type Answer, POLICIES, POLICY_NAMES } from "./messages";
import { figure, sentence } from "./text";

export interface Notice extends Fault {
  /** Shown under the message. */
  detail?: HTMLElement;
  /** The rest of the results still stand. */
  isWarning?: boolean;
}

function markedFormula(formula: string, column: number): HTMLElement {
  const mark = element("mark", {}, formula[column - 1] ?? " ");
  return element("pre", {}, formula.slice(0, column - 1), mark, formula.slice(column));
}

function gapNotice(gap: number, maxGap: number): Notice {
  // Rounded down, so that the gap offered is itself feasible.
  const rounding = { maximumSignificantDigits: 4, roundingMode: "floor", useGrouping: false } as const;
  const largest = Number(maxGap.toLocaleString("en", rounding));
  const button = element("button", {}, `Use Δ = ${figure(largest)}`);
  button.type = "button";
  button.addEventListener("click", () => {
    inputOf("gap").focus();
    setField("gap", String(largest));
  });
  const message = `no hard instance has a gap of ${gap}: the largest feasible gap is ${figure(largest)}`;
  return { field: "gap", message, detail: button };
}

function errorNotice(message: string, { question, analysis }: Answer): Notice {
  const maxGap = analysis?.bounds.maxGap;
  if (maxGap !== undefined && question.gap > maxGap) return gapNotice(question.gap, maxGap);
  // The library's messages begin with the field at fault.
  const field = (["reward", "gap", "means"] as const).find((name) => message.startsWith(name));
  const column = message.match(/" has an error at column (\d+):/)?.[1];
  return { field, message, detail: column ? markedFormula(question.reward, Number(column)) : undefined };
}

/** Policies that are refused for the same reason share a notice. */
function refusalNotices({ refusals }: Answer): Notice[] {
  const byReason = new Map<string, string[]>();
  for (const policy of POLICY_NAMES) {
    const reason = refusals[policy]
      ?.replace(`policy ${policy}`, "such a policy")
      .replace(/; thompson does not$/, "");
    if (reason) byReason.set(reason, [...(byReason.get(reason) ?? []), POLICIES[policy]]);
  }
  return [...byReason].map(([reason, names]) => ({
    message: `${new Intl.ListFormat("en-GB").format(names)} cannot run: ${reason}`,
    isWarning: true,
  }));
}

export function noticesOf(answer: Answer): Notice[] {
  return answer.error ? [errorNotice(answer.error, answer)] : refusalNotices(answer);
}

export function showNotices(notices: Notice[]): void {
  for (const input of document.querySelectorAll("input")) {
    const isAtFault = notices.some(({ field }) => field === input.id);
    input.ariaInvalid = String(isAtFault);
    if (isAtFault) input.closest("details")?.setAttribute("open", "");
  }
  const boxes = notices.map(({ message, detail, isWarning }) =>
    element(
      "div",
      { className: isWarning ? "warning" : "error" },
      element("p", {}, sentence(message)),
      detail ?? "",
    ),
  );
  byId("faults").replaceChildren(...boxes);
}
