// Where a network's edges run on the screen. Edges between the same two nodes bend apart, so that
// each can be seen, labelled and clicked.

/** @import { Camera } from "./camera.js" */
/** @import { Network } from "./network.js" */

/** @typedef {{edge: number, from: number, to: number, weight: number, oneWay: boolean, spots: Spot[]}} Course */

/** The spot so far along, from 0 to 1. @param {Spot[]} spots @param {number} part */
export function along(spots, part) {
  const place = part * (spots.length - 1);
  const [one, other] = [spots[Math.floor(place)], spots[Math.ceil(place)]];
  const rest = place % 1;
  return { x: one.x + (other.x - one.x) * rest, y: one.y + (other.y - one.y) * rest };
}

/** @param {Spot} tail @param {Spot} head @param {number} lane how far to the side; 0 is straight */
function curve(tail, head, lane) {
  if (lane === 0) return [tail, head];
  const [dx, dy] = [head.x - tail.x, head.y - tail.y];
  const bend = lane * Math.min(0.14, 20 / Math.hypot(dx, dy));
  return Array.from({ length: 17 }, (_, step) => {
    const part = step / 16;
    const aside = 4 * part * (1 - part) * bend;
    return { x: tail.x + dx * part - dy * aside, y: tail.y + dy * part + dx * aside };
  });
}

/** @param {Spot} spot @param {Spot} tail @param {Spot} head */
function gapToSegment({ x, y }, tail, head) {
  const [dx, dy] = [head.x - tail.x, head.y - tail.y];
  const nearest = ((x - tail.x) * dx + (y - tail.y) * dy) / (dx ** 2 + dy ** 2);
  const part = Math.min(Math.max(nearest || 0, 0), 1);
  return Math.hypot(tail.x + part * dx - x, tail.y + part * dy - y);
}

/** @param {Spot} spot @param {Spot[]} spots */
export function gapToCourse(spot, spots) {
  return Math.min(...spots.slice(1).map((to, step) => gapToSegment(spot, spots[step], to)));
}

/** Two opposite arcs of one weight are a two-way road. @param {Course[]} bundle */
function isTwoWayRoad([one, other, ...more]) {
  return other && more.length === 0 && one.from === other.to && one.weight === other.weight;
}

export class Courses {
  /** By their two ends, the lesser first. @type {Map<string, Course[]>} */
  #bundles = new Map();
  #network;

  /** @param {Network} network @param {Camera} camera @param {Iterable<number>} edges those in view */
  constructor(network, camera, edges) {
    this.#network = network;
    for (const edge of edges) {
      const [from, to] = [network.from[edge], network.to[edge]];
      // No path takes a loop.
      if (from === to) continue;
      const course = { edge, from, to, weight: network.weights[edge], spots: [] };
      const key = Courses.#key(from, to);
      const bundle = this.#bundles.get(key) ?? [];
      this.#bundles.set(key, [...bundle, { ...course, oneWay: network.isOneWay(edge) }]);
    }
    const at = (/** @type {number} */ node) => camera.toPixel(network.position(node));
    for (const bundle of this.#bundles.values()) {
      if (!network.drawing && isTwoWayRoad(bundle))
        bundle.splice(0, 2, { ...bundle[0], oneWay: false });
      bundle.forEach((course, place) => {
        const lane = (2 * place - (bundle.length - 1)) * Math.sign(course.to - course.from);
        course.spots = curve(at(course.from), at(course.to), lane);
      });
    }
    this.all = [...this.#bundles.values()].flat();
  }

  /** The nodes that these edges join, and their copies. */
  ends() {
    const ends = new Set(this.all.flatMap(({ from, to }) => [from, to]));
    return [...ends].flatMap((node) => this.#network.withCopies(node));
  }

  /** The cheapest that leads this way, which is the one that a search takes.
   * @param {number} from @param {number} to @returns {Course | undefined} */
  between(from, to) {
    const [tail, head] = [from, to].map((node) => this.#network.original(node));
    const bundle = this.#bundles.get(Courses.#key(tail, head)) ?? [];
    const usable = bundle.filter((course) => !course.oneWay || course.from === tail);
    return usable.sort((one, other) => one.weight - other.weight)[0];
  }

  /** The nearest edge within reach, or -1. @param {Spot} pixel @param {number} reach */
  edgeAt(pixel, reach) {
    let nearest = -1;
    for (const { edge, spots } of this.all) {
      const gap = gapToCourse(pixel, spots);
      if (gap < reach) [nearest, reach] = [edge, gap];
    }
    return nearest;
  }

  /** @param {number} one @param {number} other */
  static #key(one, other) {
    return `${Math.min(one, other)} ${Math.max(one, other)}`;
  }
}
