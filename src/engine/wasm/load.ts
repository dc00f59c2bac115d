import { binary } from "./binary";

let compiled: WebAssembly.Module | undefined;

/**
 * For hosts that forbid compiling WebAssembly at run time: pass the compiled
 * `semibandit/semibandit.wasm` before the first call.
 */
export function useCompiledModule(module: WebAssembly.Module): void {
  const isOurs =
    module instanceof WebAssembly.Module &&
    WebAssembly.Module.exports(module).some(({ name }) => name === "newSimulation");
  if (!isOurs)
    throw new TypeError("module must be a WebAssembly.Module compiled from semibandit/semibandit.wasm");
  compiled = module;
}

function bytesOf(digits: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(digits.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = Number.parseInt(digits.slice(2 * i, 2 * i + 2), 16);
  }
  return bytes;
}

export function instantiate(): WebAssembly.Exports {
  try {
    compiled ??= new WebAssembly.Module(bytesOf(binary));
  } catch (cause) {
    throw new Error(
      "this host lacks WebAssembly SIMD or forbids compiling it: import semibandit/reference instead, " +
        "allow 'wasm-unsafe-eval', or call useCompiledModule first",
      { cause },
    );
  }
  return new WebAssembly.Instance(compiled).exports;
}
