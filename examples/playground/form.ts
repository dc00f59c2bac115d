// Reads the question from the form, and reports every change to it.
import { byId } from "./dom";
import type { Question } from "./messages";

export interface Fault {
  message: string;
  field?: keyof Question;
}

const NUMBER_FIELDS = ["size", "armCount", "gap", "horizon", "runs"] as const;
const form = byId<HTMLFormElement>("question");
const presets = form.querySelectorAll<HTMLButtonElement>("#presets button");

export function inputOf(field: keyof Question): HTMLInputElement {
  return byId(field);
}

export function setField(field: keyof Question, value: string): void {
  inputOf(field).value = value;
  form.dispatchEvent(new Event("input"));
}

function readMeans(size: number): number[] | undefined | Fault {
  const words = inputOf("means").value.match(/[^\s,]+/g);
  if (!words) return undefined;
  const stray = words.find((word) => Number.isNaN(Number(word)));
  if (stray) return { field: "means", message: `the means must be numbers, got "${stray}"` };
  if (words.length === size) return words.map(Number);
  return { field: "means", message: `there must be K = ${size} means, got ${words.length}` };
}

/** Checks only what is the page's own affair; the library checks the rest. */
export function readQuestion(): Question | Fault {
  for (const field of NUMBER_FIELDS) {
    const { validationMessage, parentElement: label } = inputOf(field);
    if (validationMessage) return { field, message: `${label?.textContent.trim()}: ${validationMessage}` };
  }
  const [size, armCount, gap, horizon, runs] = NUMBER_FIELDS.map((field) => inputOf(field).valueAsNumber);
  if (armCount < size) return { field: "armCount", message: `there must be at least K = ${size} base arms` };
  const means = readMeans(size);
  if (means && "message" in means) return means;
  return { reward: inputOf("reward").value, size, armCount, gap, horizon, runs, means };
}

/** Calls `listener` now and after every change. */
export function watchForm(listener: () => void): void {
  const changed = (): void => {
    for (const preset of presets) preset.ariaPressed = String(preset.value === inputOf("reward").value);
    listener();
  };
  for (const preset of presets) preset.addEventListener("click", () => setField("reward", preset.value));
  form.addEventListener("input", changed);
  changed();
}
