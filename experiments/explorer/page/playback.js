import { numberText } from "./dom.js";
import { Held } from "./held.js";
import { ruleOf } from "./rules.js";

// The kinds of event, in the order of Event::Kind.
const [started, opened, expanded, dropping, met] = [0, 1, 2, 3, 4];

export const [fresh, open, closed, dropped] = [0, 1, 2, 3];
/** In `looks`, above the states. */
export const focalBit = 16;

/** Replays a search's events. A step is one expansion, with what follows from it. */
export class Playback {
  step = 0;
  /** The node that this step expanded, with the numbers by which it was picked.
   * @type {{node: number, side: number, again: boolean, label: Numbers, shared: Numbers} | undefined} */
  current;
  /** The nodes that left the open list unexpanded in this step. @type {number[]} */
  justDropped = [];
  /** The best so far. @type {{node: number, cost: number} | undefined} */
  meeting;
  /** Counts from 1. Only IDA* and BTS start again. */
  iteration = 0;
  /** The bound of each iteration. @type {number[]} */
  bounds = [];
  /** How many events, and how many shown numbers, have been applied. */
  #next = 0;
  #nextNumber = 0;
  /** For each side, the shown numbers of all nodes by name. @type {Map<string, Float64Array>[]} */
  #shown = [];
  /** @type {Numbers} */
  #search = {};
  /** The events that stacked the nodes still to be tried. @type {number[]} */
  #stack = [];
  /** The path of a search that stacks. @type {number[]} */
  #path = [];
  #held = new Held();

  /** @param {Outcome} outcome @param {number} nodeCount */
  constructor(outcome, nodeCount) {
    const { kind, bound } = outcome.events;
    this.outcome = outcome;
    this.rule = ruleOf(outcome.settings);
    this.steps = 0;
    for (let index = 0; index < kind.length; index++) {
      if (kind[index] !== expanded) continue;
      this.steps++;
      if (kind[index - 1] === started) this.bounds.push(this.#inUnits(bound[index]));
    }
    /** Two bits for each side's state of a node, the forward side's lowest. */
    this.looks = new Uint8Array(nodeCount);
    this.g = [new Float64Array(nodeCount), new Float64Array(nodeCount)];
    this.parents = [new Int32Array(nodeCount), new Int32Array(nodeCount)];
    this.everExpanded = new Uint8Array(nodeCount);
    this.#rewind();
    this.seek(0);
  }

  get finished() {
    return this.step === this.steps;
  }

  /** The paths that an anytime search has found by now. */
  get solutions() {
    return this.outcome.solutions.filter(({ after }) => after <= this.#next);
  }

  /** @param {number} node @param {number} side */
  state(node, side) {
    return (this.looks[node] >> (2 * side)) & 3;
  }

  /** The numbers to write on a node, in the user's units.
   * @param {number} node @param {number} side @returns {Numbers} */
  label(node, side) {
    const { estimates, unit } = this.outcome;
    const reached = this.state(node, side) !== fresh;
    /** @type {Numbers} */
    const numbers = {
      g: reached ? this.g[side][node] / unit : NaN,
      h: estimates[side][node] / unit,
      far: estimates[1 - side][node] / unit,
    };
    for (const [name, values] of this.#shown[side]) {
      if (!Number.isNaN(values[node])) numbers[name] = values[node];
    }
    return this.rule.label(numbers, this.#search);
  }

  /** Going back replays from the start: a million events take milliseconds.
   * @param {number} wanted */
  seek(wanted) {
    const step = Math.min(wanted, this.steps);
    if (step === this.step && this.#next > 0) return;
    if (step < this.step) this.#rewind();
    const { kind, bound } = this.outcome.events;
    for (this.#applyNumbers(); this.#next < kind.length; this.#applyNumbers()) {
      const index = this.#next;
      // A new iteration belongs to the step that expands its start.
      const restarts = kind[index] === started && this.step > 0;
      if (this.step === step && (kind[index] === expanded || restarts)) break;
      if (restarts) this.looks.fill(0);
      if (kind[index] === expanded) this.#expand(index, ++this.step === step);
      else this.#apply(index, this.step === step);
      this.#next++;
    }
    // From here on, the numbers are those by which the next node is picked.
    if (kind[this.#next] === expanded) this.#search.bound = this.#inUnits(bound[this.#next]);
    if (this.rule.stacks) this.#labelStack();
    if (this.rule.backsUp) this.#labelHeld();
    if (this.rule.focal) this.#markFocalList(this.rule.focal);
  }

  /** @param {number} bound */
  #inUnits(bound) {
    return bound >= this.outcome.no_path ? Infinity : bound / this.outcome.unit;
  }

  #rewind() {
    const { cheapest, unit, settings } = this.outcome;
    this.looks.fill(0);
    this.everExpanded.fill(0);
    this.step = this.iteration = this.#next = this.#nextNumber = 0;
    this.current = this.meeting = undefined;
    this.justDropped = [];
    this.#shown = [new Map(), new Map()];
    this.#search = { w: Number(settings.weight ?? 1), eps: cheapest / unit, bound: NaN };
    this.#stack = [];
    this.#held = new Held();
  }

  /** @param {number} index @param {boolean} isLast whether the replay stops in this step */
  #expand(index, isLast) {
    const { events } = this.outcome;
    const [node, side] = [events.node[index], events.side[index]];
    const again = Boolean(this.everExpanded[node] & (1 << side));
    this.everExpanded[node] |= 1 << side;
    this.#search.bound = this.#inUnits(events.bound[index]);
    if (this.rule.stacks) this.#unstack(node);
    const entry = this.rule.backsUp && this.#held.expand(node, events.g[index]);
    if (entry) this.#column("F", side)[node] = entry.value;
    this.#setState(node, side, closed);
    this.g[side][node] = events.g[index];
    if (!isLast) return;
    this.#shown[side].delete("stack");
    const shared = this.rule.shared?.(this.#search) ?? {};
    this.current = { node, side, again, label: this.label(node, side), shared };
    this.justDropped = [];
  }

  /** @param {number} index @param {boolean} isLast */
  #apply(index, isLast) {
    const { events, unit } = this.outcome;
    const [kind, node, side] = [events.kind[index], events.node[index], events.side[index]];
    if (kind === started) [this.#stack, this.#path] = [[], []];
    if (kind === started && (this.step > 0 || this.iteration === 0)) this.iteration++;
    if (kind === started || kind === opened) {
      this.#open(index);
      if (this.rule.stacks) this.#stack.push(index);
      if (this.rule.backsUp) this.#held.open(node, events.parent[index], events.g[index]);
    }
    if (kind === met) this.meeting = { node, cost: events.g[index] / unit };
    if (kind === dropping) {
      this.#setState(node, side, dropped);
      // A search that stacks drops only to give up its pass.
      this.#stack = [];
      if (isLast) this.justDropped.push(node);
    }
  }

  /** Takes the top of the stack, and forgets the path beyond its parent. @param {number} node */
  #unstack(node) {
    this.#open(this.#stack.pop() ?? 0);
    const kept = this.#path.lastIndexOf(this.parents[0][node]) + 1;
    for (const left of this.#path.splice(kept)) this.#setState(left, 0, dropped);
    this.#path.push(node);
  }

  /** @param {number} index */
  #open(index) {
    const { node, side, parent, g } = this.outcome.events;
    this.#setState(node[index], side[index], open);
    this.parents[side[index]][node[index]] = parent[index];
    this.g[side[index]][node[index]] = g[index];
  }

  /** @param {number} node @param {number} side @param {number} state */
  #setState(node, side, state) {
    this.looks[node] = (this.looks[node] & ~(3 << (2 * side))) | (state << (2 * side));
  }

  /** Those that came before the next event. */
  #applyNumbers() {
    const { after, name, side, node, value } = this.outcome.numbers;
    for (; after[this.#nextNumber] <= this.#next; this.#nextNumber++) {
      const index = this.#nextNumber;
      if (this.rule.backsUp && name[index] === "F") {
        // JSON has null for infinity.
        const forgotten = this.#held.setValue(node[index], value[index] ?? Infinity);
        for (const child of forgotten) this.#setState(child, 0, dropped);
      } else if (node[index] >= 0)
        this.#column(name[index], side[index])[node[index]] = value[index];
      else this.#search[name[index]] = value[index];
      // A new weight starts a round, and so frees the nodes that were held for it.
      if (name[index] === "w") this.#shown[side[index]].delete("held");
    }
  }

  /** @param {string} name @param {number} side */
  #column(name, side) {
    const values = this.#shown[side].get(name) ?? new Float64Array(this.looks.length).fill(NaN);
    this.#shown[side].set(name, values);
    return values;
  }

  /** A node that is on the stack twice shows its upper entry. The top is number 1. */
  #labelStack() {
    const places = this.#column("stack", 0).fill(NaN);
    this.#stack.forEach((index, below) => {
      this.#open(index);
      places[this.outcome.events.node[index]] = this.#stack.length - below;
    });
  }

  /** A node that is held twice shows its entry on the path, or else its best. */
  #labelHeld() {
    const values = this.#column("F", 0).fill(NaN);
    for (const { node, parent, g, value, onPath } of this.#held.entries) {
      if (!onPath && value > values[node]) continue;
      this.#setState(node, 0, onPath ? closed : open);
      [this.parents[0][node], this.g[0][node], values[node]] = [parent, g, value];
    }
  }

  /** @param {NonNullable<import("./rules.js").Rule["focal"]>} focal */
  #markFocalList(focal) {
    const { looks } = this;
    const nodes = [];
    for (let node = 0; node < looks.length; node++) {
      looks[node] &= ~focalBit;
      if (looks[node] === open && !this.finished) nodes.push(node);
    }
    const labels = nodes.map((node) => this.label(node, 0));
    const belongs = focal(labels, this.#search);
    nodes.forEach((node, place) => (looks[node] |= belongs(labels[place]) ? focalBit : 0));
  }
}

/** "g=2", "h=3" and "f=5", without what is missing. @param {Numbers} label */
export function labelParts(label) {
  return Object.entries(label).flatMap(([name, value]) =>
    isNaN(value) ? [] : `${name}=${numberText(value)}`,
  );
}
