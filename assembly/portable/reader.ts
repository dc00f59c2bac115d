/** Reads a plan: the flat list of numbers in which a whole set-up crosses the boundary. */
export class Reader {
  private position: i32 = 0;

  constructor(private readonly plan: Float64Array) {}

  float(): f64 {
    return this.plan[this.position++];
  }

  integer(): i32 {
    return this.float() as i32;
  }

  flag(): boolean {
    return this.float() !== 0;
  }

  floats(): Float64Array {
    const length = this.integer();
    this.position += length;
    return this.plan.subarray(this.position - length, this.position);
  }

  integers(): Int32Array {
    const values = new Int32Array(this.integer());
    for (let i = 0; i < values.length; i++) values[i] = this.integer();
    return values;
  }
}
