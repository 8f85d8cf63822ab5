// The scenes that the Graph menu starts from.

import { sentence } from "./dom.js";

/**
 * @param {Record<string, number[]>} nodes each node's x and y, and perhaps its typed estimate
 * @param {string} edges such as "s a 2, a t 3"
 * @returns {Drawing}
 */
function drawing(nodes, edges, oneWay = false) {
  return {
    kind: "drawing",
    nodes: Object.entries(nodes).map(([name, [x, y, h]]) => ({
      name,
      x,
      y,
      h: [String(h ?? ""), ""],
    })),
    edges: edges.split(", ").map((edge) => {
      const [from, to, weight] = edge.split(" ");
      return { from, to, weight, oneWay };
    }),
  };
}

/** @param {(x: number, y: number) => boolean} isWall @returns {Painting} */
function painting(isWall) {
  const row = (/** @type {number} */ y) =>
    Array.from({ length: 31 }, (_, x) => (isWall(x, y) ? "@" : ".")).join("");
  const rows = Array.from({ length: 23 }, (_, y) => row(y));
  return { kind: "painting", rows, moves: "8", diagonal: "sqrt2" };
}

const table = { type: "table" };
const admissibleTable = { ...table, declare: "admissible" };

/** @param {(Scene & {title: string, caption: string})[]} entries @returns {Preset[]} */
function presets(entries) {
  return entries.map(({ title, caption, ...scene }) => ({ title, caption, scene }));
}

export const examples = presets([
  {
    title: "A first search",
    caption:
      "A* always expands the open node with the least f = g + h: the cost so far, plus the " +
      "straight line to the goal. Press Play, or step with the arrow keys.",
    graph: drawing(
      {
        s: [3, 4],
        a: [0, 8],
        b: [0, 0],
        c: [6, 8],
        d: [7, 4],
        e: [6, 0],
        u: [11, 8],
        v: [10, 0],
        t: [14, 4],
      },
      "s a 5, s b 5, s c 5, s d 4, s e 5, a c 6, b e 6, d u 9, c u 5, d v 7, e v 6, u t 5, v t 6",
    ),
    start: "s",
    goal: "t",
    searches: [{ algorithm: "astar" }],
  },
  {
    title: "A trap",
    caption:
      "The heuristic knows nothing of walls, so it leads into the pocket. A* fills the pocket " +
      "before it goes round. Greedy search gets out sooner, and pays with a longer path.",
    graph: painting(
      (x, y) => (x === 21 && y >= 5 && y <= 17) || ((y === 5 || y === 17) && x >= 11 && x <= 21),
    ),
    start: "3,11",
    goal: "27,11",
    searches: [{ algorithm: "astar" }, { algorithm: "greedy" }],
  },
  {
    title: "An overestimate loses the best path",
    caption:
      "h(a) is 7, but from a the goal costs only 3. So A* leaves a waiting, and settles for 8 " +
      "where 6 was possible. Select a and lower its h to mend the search.",
    graph: drawing(
      { s: [0, 3, 5], a: [4, 6, 7], b: [4, 0, 4], t: [8, 3, 0] },
      "s a 3, a t 3, s b 4, b t 4",
    ),
    start: "s",
    goal: "t",
    searches: [{ algorithm: "astar", heuristic: table }, { algorithm: "dijkstra" }],
  },
  {
    title: "A node must be reopened",
    caption:
      "No estimate is too high, but h falls by 4 along an arc that costs 1. So b is closed before " +
      "the best way to it is known. Only the search that reopens b finds the best path.",
    graph: drawing(
      { s: [0, 0], a: [2.5, -4, 4], b: [5, 0], t: [9, 0] },
      "s a 1, a b 1, s b 3, b t 3",
      true,
    ),
    start: "s",
    goal: "t",
    searches: [
      { algorithm: "astar", heuristic: admissibleTable, reopen: "true" },
      { algorithm: "astar", heuristic: admissibleTable, reopen: "false" },
    ],
  },
  {
    title: "The first meeting is not the best",
    caption:
      "The two sides first meet at m, on a path that costs 8. On the left the search stops there, " +
      "and the verifier catches it. On the right it goes on until nothing cheaper can exist.",
    graph: drawing(
      { s: [0, 3], m: [4.5, 6], a: [2.5, 0], b: [6.5, 0], t: [9, 3] },
      "s m 4, m t 4, s a 3, a b 1, b t 3",
    ),
    start: "s",
    goal: "t",
    searches: [
      { algorithm: "bidirectional-dijkstra", stop: "first-meeting" },
      { algorithm: "bidirectional-dijkstra" },
    ],
  },
]);

export const blanks = presets([
  {
    title: "Empty drawing",
    caption: "",
    graph: { kind: "drawing", nodes: [], edges: [] },
    searches: [{ algorithm: "astar", ties: "name" }],
  },
  {
    title: "Empty grid",
    caption: "",
    graph: painting(() => false),
    start: "3,11",
    goal: "27,11",
    searches: [{ algorithm: "astar" }],
  },
]);

/** A generator's first settings, where its defaults would show little. @type {Record<string, Settings>} */
const generatorSettings = { grid: { width: "128", layout: "rooms" }, martelli: { n: "5" } };

/** @param {Catalogue} catalogue */
export function generatorPresets({ generators }) {
  return presets(
    generators
      .filter(({ options }) => !options.some((option) => option.required))
      .map(({ name, summary }) => ({
        title: `Generated: ${name}`,
        caption: sentence(summary),
        graph: { kind: "generated", settings: { generator: name, ...generatorSettings[name] } },
        searches: [{ algorithm: "astar" }],
      })),
  );
}
