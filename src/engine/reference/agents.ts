import { Agent, State } from "../../../assembly/portable/agent";
import { Learner } from "../../../assembly/portable/learner";
import { Reader } from "../../../assembly/portable/reader";
import type { AgentKernel } from "../engine";
import { ScalarRandom } from "./random";

export class ReferenceAgent implements AgentKernel {
  private readonly agent: Agent;

  constructor(plan: Float64Array, seed: number) {
    this.agent = new Agent(new Learner(new Reader(plan), new ScalarRandom()), seed);
  }

  select(available?: ArrayLike<number>): number[] {
    const { agent } = this;
    if (available) for (let i = 0; i < available.length; i++) agent.allow(available[i]);
    const action: number[] = [];
    for (let i = 0, size = agent.select(); i < size; i++) action.push(agent.learner.oracle.action[i]);
    return action;
  }

  update(arms: ArrayLike<number>, observations: ArrayLike<number>, rounds: number): void {
    for (let i = 0; i < arms.length; i++) this.agent.record(arms[i], observations[i]);
    this.agent.endRounds(rounds);
  }

  scores(): Float64Array {
    return this.agent.peekScores().slice();
  }

  fault(): Float64Array {
    return this.agent.learner.reward.takeFault();
  }

  save(): Float64Array[] {
    this.agent.save();
    return Array.from({ length: State.Parts }, (_, part) => this.agent.state(part).slice());
  }

  load(state: ArrayLike<number>[]): void {
    for (const [part, values] of state.entries()) this.agent.state(part).set(values);
    this.agent.load();
  }
}
