export function attempt(call) {
  try {
    return call();
  } catch ({ name, message }) {
    return { name, message };
  }
}
