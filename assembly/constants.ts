const SLOT: usize = memory.data(8, 8);

/** A constant in both lanes that V8 keeps in a register; one that it can see is rebuilt at every use. */
export function opaque(value: f64): v128 {
  store<f64>(SLOT, value);
  return v128.load_splat<f64>(SLOT);
}

/** Adding it to a small whole number leaves that number in the float's low bits. */
export const TWO_TO_52: f64 = 4503599627370496;
