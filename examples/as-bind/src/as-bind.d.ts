// The main file of as-bind is its compiler transform. This one is the runtime, and it has no types.
declare module "as-bind/dist/as-bind.cjs.js" {
  export function instantiateSync<Exports>(binary: Uint8Array, imports: object): { exports: Exports };
}
