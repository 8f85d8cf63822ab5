/**
 * Lays the steps of several searches along one bar. All are always at the same step, but the
 * stretch from one search's end to the next is squeezed to at most twice the bar before it. So a
 * search of a million steps leaves room to watch one of ten.
 */
export class Timeline {
  /** Where the searches end, as steps and as places on the bar, from [0, 0]. */
  marks = [[0, 0]];
  steps = 0;
  length = 0;

  /** @param {number[]} lengths the steps of each search */
  constructor(lengths) {
    for (const steps of [...lengths].sort((one, other) => one - other)) {
      if (steps === this.steps) continue;
      const room = this.steps === 0 ? Infinity : Math.max(2 * this.length, 8);
      this.length += Math.min(steps - this.steps, room);
      this.steps = steps;
      this.marks.push([steps, this.length]);
    }
  }

  /** @param {number} step */
  placeOf(step) {
    return this.#convert(step, 0, 1);
  }

  /** Not a whole number, as a rule. @param {number} place */
  stepAt(place) {
    return this.#convert(place, 1, 0);
  }

  /** @param {number} value @param {number} from a column of `marks` @param {number} to the other */
  #convert(value, from, to) {
    const next = this.marks.findIndex((mark) => mark[from] > value);
    if (next < 0) return this.marks[this.marks.length - 1][to];
    const [low, high] = [this.marks[next - 1], this.marks[next]];
    return low[to] + ((value - low[from]) * (high[to] - low[to])) / (high[from] - low[from]);
  }
}
