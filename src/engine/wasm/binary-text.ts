// Bytes as ASCII that gzips a fifth smaller than base64, because a byte always becomes the same
// characters: a digit for its top two bits, unless they are 0, then one of ?…~ for the other six.
const DIGITS = "0".charCodeAt(0);
const LETTERS = "?".charCodeAt(0);

export function textOf(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => `${byte >> 6 || ""}${String.fromCharCode(LETTERS + (byte & 63))}`).join(
    "",
  );
}

export function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code < LETTERS) bytes[length] = (code - DIGITS) << 6;
    else bytes[length++] |= code - LETTERS;
  }
  return bytes.subarray(0, length);
}
