/**
 * `semibandit/semibandit.wasm` on hosts that compile an imported binary ahead of time, because they forbid
 * compiling at run time. Pass it to `useCompiledModule`.
 */
declare const compiled: WebAssembly.Module;
export = compiled;
