import { binary } from "./binary";
import { bytesOf } from "./binary-text";

let compiled: WebAssembly.Module | undefined;

/**
 * For hosts that forbid compiling WebAssembly at run time: pass the compiled
 * `semibandit/semibandit.wasm`, a WebAssembly.Module, before the first call.
 */
export function useCompiledModule(module: object): void {
  const isOurs =
    module instanceof WebAssembly.Module &&
    WebAssembly.Module.exports(module).some(({ name }) => name === "newSimulation");
  if (!isOurs)
    throw new TypeError("module must be a WebAssembly.Module compiled from semibandit/semibandit.wasm");
  compiled = module;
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
