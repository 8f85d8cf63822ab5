// How each algorithm picks the next node: in words, and as the numbers to write on its nodes.
// The searches run in the program. tests/browser/rules.test.js holds them to what is said here.

/**
 * A node's own numbers are g, h, `far` (the other side's h) and what the search showed for it. The
 * search's are `bound` (as its next expansion reports it), `eps` (the cheapest arc), the weight `w`
 * and what it showed for no node.
 * @typedef {object} Rule
 * @property {string} text
 * @property {string} [key] the one number to write where there is no room for all
 * @property {(node: Numbers, search: Numbers) => Numbers} label
 * @property {(search: Numbers) => Numbers} [shared] the search's numbers that the text refers to
 * @property {(open: Numbers[], search: Numbers) => (label: Numbers) => boolean} [focal]
 * @property {"jumps" | "shortcuts" | "sight"} [leaps] what a link to a distant parent stands for
 * @property {string} [drops] the verb for taking a node off the open list unexpanded
 * @property {boolean} [stacks] the open list is a stack, which may hold a node twice
 * @property {boolean} [backsUp] it holds only a path and its children, and shows their values as F
 * @property {string} [bounds] what its iterations' bounds are, if they are no thresholds
 */

/** @typedef {Record<string, string>} Effective */

/** "h", or "2·h". @param {Effective} settings */
function weighted({ weight = "1" }, term = "h") {
  return Number(weight) === 1 ? term : `${weight}·${term}`;
}

/** Forgives the rounding of a product. @param {number} value @param {number} most */
function within(value, most) {
  return value <= most * (1 + 1e-12);
}

/** @type {Pick<Rule, "key" | "label">} */
const byG = { key: "g", label: ({ g }) => ({ g }) };
/** @type {Pick<Rule, "key" | "label">} */
const byF = { key: "f", label: ({ g, h }, { w }) => ({ g, h, f: g + w * h }) };

/** @param {Effective} settings @param {string} key */
function least({ queue, reverse }, key) {
  const from = reverse === "true" ? "Searches from the goal. " : "";
  return queue === "batched"
    ? `${from}Expands in batches: all open nodes whose ${key} is close to the least, in any order.`
    : `${from}Expands the open node with the least ${key}.`;
}

/** @param {Effective} settings @param {string} key */
function eachSide({ direction, threads }, key) {
  const sides =
    threads === "2"
      ? "The sides run at once, and each"
      : direction === "smaller-open"
        ? "The side with fewer open nodes"
        : "The sides take turns, and each";
  return `${sides} expands its open node with the least ${key}.`;
}

/** The parabolas of Chen and Sturtevant. */
const curves = {
  xdp: {
    formula: "(g + (2w − 1)h + √((g − h)² + 4wgh)) / 2w",
    /** @type {(g: number, h: number, w: number) => number} */
    key: (g, h, w) => (g + (2 * w - 1) * h + Math.sqrt((g - h) ** 2 + 4 * w * g * h)) / (2 * w),
  },
  xup: {
    formula: "(g + h + √((g + h)² + 4w(w − 1)h²)) / 2w",
    /** @type {(g: number, h: number, w: number) => number} */
    key: (g, h, w) => (g + h + Math.sqrt((g + h) ** 2 + 4 * w * (w - 1) * h * h)) / (2 * w),
  },
};

/** @param {Effective} settings @returns {Rule} */
function astar(settings) {
  const { priority, weight, bpmx } = settings;
  if ((priority === "xdp" || priority === "xup") && Number(weight) > 1) {
    const { formula, key } = curves[priority];
    return {
      text: least(settings, `key = ${formula}, with w = ${weight}`),
      key: "key",
      label: ({ g, h }, { w }) => ({ g, h, key: key(g, h, w) }),
    };
  }
  const raises = bpmx === "true" ? " BPMX then raises h around it, and so f." : "";
  return { ...byF, text: least(settings, `f = g + ${weighted(settings)}`) + raises };
}

/** @param {Effective} settings @returns {Rule} */
function dijkstra(settings) {
  return { ...byG, text: least(settings, "g") };
}

/** @returns {Rule} */
function jumpPoints() {
  const jumps = "It opens only the cells where a jump along a line ends.";
  return { ...byF, text: `${least({}, "f = g + h")} ${jumps}`, leaps: "jumps" };
}

/** @type {Pick<Rule, "shared" | "focal">} */
const withinBound = {
  shared: ({ bound }) => ({ fmin: bound }),
  focal:
    (_, { w, bound }) =>
    ({ f }) =>
      within(f, w * bound),
};
const fmin = "fmin is the highest that the least open f has been.";

/** @type {Record<string, (settings: Effective) => Rule>} */
const rules = {
  dijkstra,
  "boost-dijkstra": dijkstra,
  "lemon-dijkstra": dijkstra,
  astar,
  "boost-astar": astar,
  greedy: (settings) => ({ text: least(settings, "h"), key: "h", label: ({ g, h }) => ({ g, h }) }),
  b: (settings) => ({
    ...byF,
    text:
      `${least(settings, `f = g + ${weighted(settings)}`)} But while some have an f below F, the ` +
      "largest expanded so far, it takes the least g of those.",
    shared: ({ bound }) => ({ F: bound }),
  }),
  "ida-star": (settings) => ({
    text:
      `Stacks each successor whose f = g + ${weighted(settings)} is within the bound, and expands ` +
      "the top of the stack. An empty stack starts a new iteration, with a higher bound.",
    key: "f",
    label: ({ g, h, stack }, { w }) => ({ g, h, f: g + w * h, stack }),
    shared: ({ bound }) => ({ bound }),
    stacks: true,
  }),
  bts: () => ({
    text:
      "Stacks each successor whose f = g + h is within a threshold, and expands the top of the " +
      "stack. Each iteration seeks a threshold that takes two to eight times the work, until a " +
      "path costs no more than the proven lower bound.",
    key: "f",
    label: ({ g, h, stack }) => ({ g, h, f: g + h, stack }),
    shared: ({ bound }) => ({ lower: bound }),
    stacks: true,
    bounds: "lower bounds",
    drops: "Gives up the iteration, and with it",
  }),
  rbfs: () => ({
    text:
      "Goes down to the child with the least F, while nothing that waits elsewhere is better. " +
      "Otherwise it forgets the children, and their parent's F becomes the least of theirs. " +
      "A new child's F is its f = g + h, or its parent's backed-up F if that is higher.",
    key: "F",
    // The start is given no F, and a forgotten node has none.
    label: ({ g, h, F }) => ({ g, h, f: g + h, F: F ?? (g === 0 ? h : NaN) }),
    backsUp: true,
    shared: ({ bound }) => ({ bound }),
    drops: "Forgets",
  }),
  "bidirectional-dijkstra": (settings) => ({ ...byG, text: eachSide(settings, "g") }),
  "bidirectional-astar": (settings) => ({
    text: eachSide(
      settings,
      `key = 2g + ${weighted(settings, "(h − h′)")}, where h′ is the other side's h`,
    ),
    key: "key",
    label: ({ g, h, far }, { w }) => ({ g, h, "h′": far + 0 * g, key: 2 * g + w * (h - far) }),
  }),
  bhpa: (settings) => ({ ...byF, text: eachSide(settings, `f = g + ${weighted(settings)}`) }),
  nba: (settings) => ({
    ...byF,
    text:
      `${eachSide(settings, `f = g + ${weighted(settings)}`)} It rejects one that cannot lie on ` +
      "a better path.",
    drops: "Rejects",
  }),
  "bs-star": (settings) => ({
    ...byF,
    text:
      `${eachSide(settings, `f = g + ${weighted(settings)}`)} It rejects those that cannot lie on ` +
      "a better path, or that the other side has expanded.",
    drops: "Rejects",
  }),
  mm: (settings) => {
    const addsEps = settings.eps !== "false";
    const key = `max(g + ${weighted(settings)}, 2g${addsEps ? " + ε), where ε is the cheapest edge" : ")"}`;
    return {
      text: `Expands the open node of either side with the least key = ${key}.`,
      key: "key",
      label: ({ g, h }, { w, eps }) => ({
        g,
        h,
        key: Math.max(g + w * h, 2 * g + (addsEps ? eps : 0)),
      }),
      shared: ({ eps }) => ({ ε: addsEps ? eps : NaN }),
    };
  },
  nbs: (settings) => ({
    ...byF,
    text:
      `Expands a pair: on each side, the least g among nodes whose f = g + ${weighted(settings)} ` +
      "is below the bound, or just at it. The bound rises until the two g fit within it.",
    shared: ({ bound }) => ({ bound }),
  }),
  jps: jumpPoints,
  "jps-plus": jumpPoints,
  "theta-star": (settings) => ({
    ...byF,
    text: `${least({}, `f = g + ${weighted(settings)}`)} A neighbour that can see this node's parent takes that for its own.`,
  }),
  "lazy-theta-star": (settings) => ({
    ...byF,
    text:
      `${least({}, `f = g + ${weighted(settings)}`)} Its neighbours take its parent unchecked; one ` +
      "that turns out not to see it gets a closed neighbour for its parent, just before its turn.",
  }),
  anya: () => ({
    ...byF,
    text:
      `${least({}, "f = g + h")} It sweeps what that corner sees, row by row, and opens only the ` +
      "corners at which a path could turn.",
    leaps: "sight",
  }),
  "visibility-graph": () => ({
    ...byF,
    text:
      `${least({}, "f = g + h")} It goes only between corners that see each other, which were ` +
      "joined beforehand, and takes h from landmarks.",
    leaps: "sight",
  }),
  "contraction-hierarchy": () => ({
    ...byG,
    text:
      "Each side expands its open node with the least g, and only goes up the hierarchy, along " +
      "edges and dashed shortcuts. It stalls a node that it can reach more cheaply from above.",
    leaps: "shortcuts",
    drops: "Stalls",
  }),
  focal: (settings) => ({
    ...withinBound,
    text: `Expands the least guide in the focal list: the open nodes with f = g + h ≤ ${weighted(settings, "fmin")}. ${fmin}`,
    key: "guide",
    label: ({ g, h, guide }) => ({ g, h, f: g + h, guide }),
  }),
  dps: (settings) => ({
    ...withinBound,
    text: `Expands the open node with the greatest potential u = (${weighted(settings, "fmin")} − g) / h. The focal list has u ≥ 1, and ${fmin}`,
    key: "u",
    label: ({ g, h }, { w, bound }) => {
      const beyondAll = Number.isNaN(g) ? NaN : within(g, w * bound) ? Infinity : -Infinity;
      return { g, h, f: g + h, u: h === 0 ? beyondAll : (w * bound - g) / h };
    },
  }),
  ees: (settings) => ({
    ...withinBound,
    text:
      `The focal list has f^ = g + guide ≤ ${weighted(settings, "the least f^")}. Expands its least ` +
      "d (moves to go, corrected by the error along its path), or else the least f^, " +
      `if that node's f^ ≤ ${weighted(settings, "fmin")}; ` +
      `or else the least f = g + h. ${fmin}`,
    key: "d",
    label: ({ g, h, guide, d }) => ({ g, h, f: g + h, guide, "f^": g + guide, d }),
    focal: (open, { w }) => {
      const best = open.reduce((lowest, label) => Math.min(lowest, label["f^"]), Infinity);
      return (label) => within(label["f^"], w * best);
    },
  }),
  "anytime-astar": (settings) => ({
    text:
      `${least(settings, `key = g + ${weighted(settings)}`)} It has a path as soon as it ` +
      "meets the target, goes on, and drops nodes whose g + h cannot beat that path.",
    key: "key",
    label: ({ g, h }, { w }) => ({ g, h, key: g + w * h }),
  }),
  "ara-star": () => ({
    text:
      "Expands the open node with the least key = g + w·h, in rounds of falling w. A closed node " +
      "that improves is held until the next round.",
    key: "key",
    label: ({ g, h, held }, { w }) => ({ g, h, key: held ? NaN : g + w * h }),
    shared: ({ w }) => ({ w }),
  }),
};

/** For an algorithm that a user has added, the page claims no rule.
 * @param {Effective} settings @returns {Rule} */
export function ruleOf(settings) {
  if (Object.hasOwn(rules, settings.algorithm)) return rules[settings.algorithm](settings);
  return { text: "", label: (node) => ({ ...node, far: NaN }) };
}
