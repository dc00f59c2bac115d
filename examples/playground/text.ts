// Numbers and the library's messages, for people.

const LISTED_NUMBERS = 6;

/** Four significant digits, or all those of a whole part up to a billion. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4))
    return value.toLocaleString("en", { notation: "scientific" }).toLowerCase();
  return value.toLocaleString(
    "en",
    size >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 },
  );
}

/** A long list counts its repeats instead, as in "0.5, 0 × 19". */
export function listing(values: number[]): string {
  const figures = values.map(figure);
  if (figures.length <= LISTED_NUMBERS) return figures.join(", ");
  const distinct = [...new Set(figures)];
  const shown = distinct.slice(0, LISTED_NUMBERS).map((value) => {
    const count = figures.filter((each) => each === value).length;
    return count > 1 ? `${value} × ${count}` : value;
  });
  return `${shown.join(", ")}${distinct.length > LISTED_NUMBERS ? ", …" : ""}`;
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A message as a sentence that calls m what the form does. What it quotes is the visitor's, and stays. */
export function sentence(message: string): string {
  const plain = message
    .replace(/^./, (first) => (message.startsWith("armCount") ? first : first.toUpperCase()))
    .replace(/"(?:\\.|[^"\\])*"|armCount/g, (match) => (match === "armCount" ? "m" : match));
  return plain.endsWith(".") ? plain : `${plain}.`;
}
