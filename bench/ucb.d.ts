declare module "ucb" {
  export default class Ucb {
    constructor(options: { arms: number });
    select(): Promise<number>;
    reward(arm: number, reward: number): Promise<unknown>;
  }
}
