// A grid as the page draws and paints it. Nodes have the server's numbers, and y runs down.

export const wall = "@".charCodeAt(0);
export const ground = ".".charCodeAt(0);
export const water = "W".charCodeAt(0);

/** The options of a grid that say how one moves on it. */
const ruleNames = /** @type {const} */ ([
  "moves",
  "diagonal",
  "corner_cutting",
  "charge",
  "squeeze",
]);
const costLetters = [..."abcdefghijklmnopqrstuvwxyz0123456789"];

/** Those that are given, and the defaults of the first two.
 * @param {(name: keyof GridRules) => string | undefined} valueOf @returns {GridRules} */
export function gridRules(valueOf) {
  const given = ruleNames.map((name) => [name, valueOf(name)]).filter(([, value]) => value);
  return { moves: "8", diagonal: "sqrt2", ...Object.fromEntries(given) };
}

/** Whether typed text will do as a cell's cost. @param {string} text */
export function isCost(text) {
  return /^[\d.e+-]+$/i.test(text) && Number(text) > 0 && Number(text) < Infinity;
}

/**
 * Node (x, y) is at that spot, in the middle of its cell. At any angle it is the cell's top left
 * corner instead, and a margin of walls on the right and below gives the last corners their numbers.
 */
export class Grid {
  spacing = 1;
  edgeCount = 0;
  /** By the letter's code. */
  #letterCosts = new Float64Array(128).fill(1);

  /** @param {GridData} data */
  constructor(data) {
    const { rows, terrain = [], cells: legend = {} } = data;
    this.rules = gridRules((name) => data[name]);
    this.anyAngle = this.rules.moves === "any";
    /** These two count cells, and the next two nodes. */
    this.columns = rows[0].length;
    this.rows = rows.length;
    this.width = this.columns + Number(this.anyAngle);
    this.height = this.rows + Number(this.anyAngle);
    this.count = this.width * this.height;
    const padded = rows.map((row) => row.padEnd(this.width, "@")).join("");
    this.cells = new TextEncoder().encode(padded.padEnd(this.count, "@"));
    this.terrain = terrain;
    /** A painted grid has a letter for each cost, so one with more costs is left alone. */
    this.paintable = terrain.length === 0;
    this.legend = { ...legend };
    for (const [letter, cost] of Object.entries(legend))
      this.#letterCosts[letter.charCodeAt(0)] = Number(cost);
    const costs = this.paintable
      ? [this.#letterCosts[ground], ...Object.values(legend).map(Number)]
      : terrain.filter((_, node) => this.isOpen(node));
    this.cheapest = costs.reduce((one, other) => Math.min(one, other), Infinity);
    this.dearest = costs.reduce((one, other) => Math.max(one, other), 0);
  }

  /** To paint on. */
  copy() {
    return new Grid(this.painting());
  }

  /** @param {number} node */
  isOpen(node) {
    return node >= 0 && this.cells[node] !== wall;
  }

  /** @param {number} node */
  cost(node) {
    return this.paintable ? this.#letterCosts[this.cells[node]] : this.terrain[node];
  }

  /** What a stroke from this cell paints: a wall, or ground of that cost. From a cell that is so
   * already, it erases. @param {number} node @param {string} cost empty for a wall */
  paintFrom(node, cost) {
    const paint = cost ? this.#letterFor(cost) : wall;
    return this.cells[node] === paint ? ground : paint;
  }

  /** A new one, if no letter has that cost yet. @param {string} cost */
  #letterFor(cost) {
    const letter =
      [".", ...Object.keys(this.legend)].find(
        (one) => this.#letterCosts[one.charCodeAt(0)] === Number(cost),
      ) ?? costLetters.find((one) => !(one in this.legend));
    if (!letter) throw new Error(`a painted grid has at most ${costLetters.length} costs`);
    if (letter !== ".") this.legend[letter] ??= cost;
    this.cheapest = Math.min(this.cheapest, Number(cost));
    this.dearest = Math.max(this.dearest, Number(cost));
    this.#letterCosts[letter.charCodeAt(0)] = Number(cost);
    return letter.charCodeAt(0);
  }

  /** @returns {Painting} */
  painting() {
    const text = new TextDecoder().decode(this.cells);
    const row = (/** @type {number} */ y) =>
      text.slice(y * this.width, y * this.width + this.columns);
    const rows = Array.from({ length: this.rows }, (_, y) => row(y));
    const used = Object.entries(this.legend).filter(([letter]) => text.includes(letter));
    const legend = used.length > 0 && { cells: Object.fromEntries(used) };
    return { kind: "painting", rows, ...this.rules, ...legend };
  }

  /** @param {number} node */
  name(node) {
    const { x, y } = this.position(node);
    return `${x},${y}`;
  }

  number(name = "") {
    const [, x, y] = (name.match(/^\(?(\d+)[, ]+(\d+)\)?$/) ?? []).map(Number);
    return this.nodeAt({ x, y });
  }

  /** @param {number} node */
  position(node) {
    return { x: node % this.width, y: Math.floor(node / this.width) };
  }

  /** @returns {[Spot, Spot]} */
  bounds() {
    const low = this.anyAngle ? 0 : -0.5;
    return [
      { x: low, y: low },
      { x: low + this.columns, y: low + this.rows },
    ];
  }

  /** @param {Spot} spot */
  nodeAt(spot) {
    const [x, y] = [Math.round(spot.x), Math.round(spot.y)];
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : -1;
  }

  /** The node of the cell that holds the spot, or -1. @param {Spot} spot */
  cellAt(spot) {
    const [low] = this.bounds();
    const [x, y] = [Math.floor(spot.x - low.x), Math.floor(spot.y - low.y)];
    return x < this.columns && y < this.rows ? this.nodeAt({ x, y }) : -1;
  }

  /** Whether the node has a cell, and is not just a corner on the far edge. @param {number} node */
  hasCell(node) {
    return node >= 0 && node % this.width < this.columns && node < this.rows * this.width;
  }
}
