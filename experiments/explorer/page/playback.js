import { numberText } from "./dom.js";

// The kinds of event, in the order of Event::Kind.
const [started, opened, expanded, , met] = [0, 1, 2, 3, 4];

export const [fresh, open, closed] = [0, 1, 2];

/** Replays a search's events. A step is one expansion, with the labels that it gave. */
export class Playback {
  step = 0;
  /** The node that this step expanded. @type {{node: number, side: number, again: boolean} | undefined} */
  current;
  /** The best so far. @type {{node: number, cost: number} | undefined} */
  meeting;
  #next = 0;

  /** @param {Outcome} outcome @param {number} nodeCount */
  constructor(outcome, nodeCount) {
    this.outcome = outcome;
    this.steps = outcome.events.kind.reduce((sum, kind) => sum + Number(kind === expanded), 0);
    /** Two bits for each side's state of a node, the forward side's lowest. */
    this.looks = new Uint8Array(nodeCount);
    this.g = [new Float64Array(nodeCount), new Float64Array(nodeCount)];
    this.parents = [new Int32Array(nodeCount), new Int32Array(nodeCount)];
    this.everExpanded = new Uint8Array(nodeCount);
    this.seek(0);
  }

  get finished() {
    return this.step === this.steps;
  }

  /** @param {number} node @param {number} side */
  state(node, side) {
    return (this.looks[node] >> (2 * side)) & 3;
  }

  /** In the user's units; undefined for what the node does not have.
   * @param {number} node @param {number} side */
  label(node, side) {
    const { estimates, unit, weight } = this.outcome;
    const h = estimates[side].length > 0 ? estimates[side][node] / unit : undefined;
    const g = this.state(node, side) === fresh ? undefined : this.g[side][node] / unit;
    return { g, h, f: g === undefined || h === undefined ? undefined : g + weight * h };
  }

  /** Going back replays from the start: a million events take milliseconds.
   * @param {number} step */
  seek(step) {
    if (step < this.step) {
      this.looks.fill(0);
      this.everExpanded.fill(0);
      this.step = this.#next = 0;
      this.current = this.meeting = undefined;
    }
    const { kind } = this.outcome.events;
    let last = -1;
    let again = false;
    for (; this.#next < kind.length; this.#next++) {
      if (kind[this.#next] === expanded) {
        if (this.step === step) break;
        this.step++;
        last = this.#next;
        again = this.#countExpansion(last);
      }
      this.#apply(this.#next);
    }
    const { node, side } = this.outcome.events;
    if (last >= 0) this.current = { node: node[last], side: side[last], again };
  }

  /** Whether the side had expanded this node before. @param {number} index */
  #countExpansion(index) {
    const { node, side } = this.outcome.events;
    const before = this.everExpanded[node[index]];
    this.everExpanded[node[index]] |= 1 << side[index];
    return before === this.everExpanded[node[index]];
  }

  /** @param {number} index */
  #apply(index) {
    const { events, unit } = this.outcome;
    const kind = events.kind[index];
    const node = events.node[index];
    const side = events.side[index];
    if (kind === met) {
      this.meeting = { node, cost: events.g[index] / unit };
      return;
    }
    const otherSide = ~(3 << (2 * side));
    // Only a one-sided search, IDA*, ever starts again.
    if (kind === started && this.step > 0 && this.state(node, side) !== fresh) this.looks.fill(0);
    const labels = kind === started || kind === opened;
    this.looks[node] = (this.looks[node] & otherSide) | ((labels ? open : closed) << (2 * side));
    if (labels) this.parents[side][node] = events.parent[index];
    if (labels || kind === expanded) this.g[side][node] = events.g[index];
  }
}

/** "g=2", "h=3" and "f=5", without what is missing. @param {ReturnType<Playback["label"]>} label */
export function labelParts(label) {
  return Object.entries(label).flatMap(([letter, value]) =>
    value === undefined ? [] : `${letter}=${numberText(value < 1000 ? value : Math.round(value))}`,
  );
}
