// Reads a suite, which the program has parsed, as a scene. What write-suite.js wrote comes back the
// same; of any other suite the scene takes what it can hold, and says what it left out.

import { tablesIn } from "./estimates.js";
import { gridRules, isCost } from "./grid.js";
import { optionsOf } from "./option-fields.js";
import { drawnSpacing } from "./network.js";
import { flow, valueKeys } from "./write-suite.js";

export const mostSearches = 3;
const mostDrawnNodes = 1000;

/** @param {Tree | undefined} tree */
function pairsOf(tree) {
  return typeof tree === "object" && "pairs" in tree ? tree.pairs : [];
}

/** @param {Tree | undefined} tree @param {string} key */
function get(tree, key) {
  return pairsOf(tree).find(([name]) => name === key)?.[1];
}

/** A single value counts as a list of one. @param {Tree | undefined} tree @returns {Tree[]} */
function listOf(tree) {
  return Array.isArray(tree) ? tree : tree ? [tree] : [];
}

/** A word, or a cell as [x, y]; "" for anything else. @param {Tree | undefined} tree */
function textOf(tree) {
  if (Array.isArray(tree)) return tree.every((part) => typeof part === "string") ? tree.join() : "";
  return typeof tree === "string" ? tree : "";
}

/** @param {Tree} tree @returns {any} */
function plain(tree) {
  if (typeof tree === "string") return tree;
  if (Array.isArray(tree)) return tree.map(plain);
  return Object.fromEntries(tree.pairs.map(([key, value]) => [key, plain(value)]));
}

/** @param {Tree} entry @returns {Listed} */
export function listedGraph(entry) {
  const pairs = pairsOf(entry).filter(([key]) => key !== "queries");
  return { kind: "listed", entry: flow(plain({ pairs })) };
}

/** The graph entries of a suite. @param {Tree} root */
export function graphsIn(root) {
  return listOf(get(root, "graphs"));
}

export class SuiteReader {
  /** Sentences on what was left out or made up. @type {Set<string>} */
  remarks = new Set();
  #placesAreMadeUp = false;

  /** @param {Catalogue} catalogue @param {Tree} root @param {Tree} entry one of its graphs */
  constructor(catalogue, root, entry) {
    this.catalogue = catalogue;
    this.root = root;
    this.entry = entry;
    this.name = textOf(get(entry, "name"));
    this.queries = get(entry, "queries") ?? get(root, "queries");
    /** @type {Pair[]} */
    this.pairs = this.#pairsIn(this.queries);
  }

  /** False if it takes the program to say what the suite's queries are. */
  get namesItsQueries() {
    // A saved drawing may have a query that lacks an end.
    const listed = listOf(get(this.queries, "pairs")).filter((ends) => !listOf(ends).includes(""));
    return (
      pairsOf(this.queries).every(([key]) => key === "pairs") && listed.length === this.pairs.length
    );
  }

  /** The entry as a graph that can be edited, if it can be. @returns {Scene["graph"] | undefined} */
  ownGraph() {
    const { entry, root, catalogue } = this;
    const text = (/** @type {string} */ key) => textOf(listOf(get(entry, key))[0]);
    const seed = text("seed") || textOf(get(root, "seed"));
    const seeded = seed && seed !== "1" ? { seed } : undefined;
    const generator = text("generator");
    if (generator && generator !== "painted") {
      const options = optionsOf(catalogue.generators, generator);
      return { kind: "generated", settings: { ...this.#settings(entry, options), ...seeded } };
    }
    if (text("component") === "largest" || text("geometry") === "geographic") return undefined;
    if (!generator) {
      const drawing = get(entry, "edges") === undefined ? undefined : this.#drawing();
      return drawing && { ...drawing, ...seeded };
    }
    const rows = listOf(get(entry, "rows")).map(textOf);
    const legend = pairsOf(get(entry, "cells")).map(([letter, cost]) => [letter, textOf(cost)]);
    if (!legend.every(([letter, cost]) => /^[!-?A-VX-~]$/.test(letter) && isCost(cost))) return;
    const letters = new Set([..."@W.", ...legend.map(([letter]) => letter)]);
    const isRow = (/** @type {string} */ row) =>
      row.length === rows[0].length && [...row].every((letter) => letters.has(letter));
    if (!rows[0] || !rows.every(isRow)) return;
    const costs = legend.length > 0 && { cells: Object.fromEntries(legend) };
    const rules = gridRules((name) => text(name).toLowerCase());
    return { kind: "painting", rows, ...rules, ...costs, ...seeded };
  }

  /** @param {Scene["graph"]} graph @param {string} name the graph's, in the suite @returns {Scene} */
  scene(graph, name = this.name) {
    const description = get(this.root, "description");
    /** @type {Scene} */
    const scene = { graph, searches: this.#searches(name) };
    const [start, goal] =
      this.pairs[0] ?? ["start", "goal"].map((end) => textOf(get(description, end)));
    const title = textOf(get(this.root, "name"));
    if (title) scene.title = title;
    if (start) scene.start = start;
    if (goal) scene.goal = goal;
    const queries = this.pairs.length > 1 ? this.pairs : this.#pairsIn(description);
    if (queries.length > 0) scene.queries = queries;
    if (graph.kind === "drawing") this.#moveEstimatesToNodes(graph, scene.searches, description);
    return scene;
  }

  /** @param {Tree | undefined} tree @returns {Pair[]} */
  #pairsIn(tree) {
    const pairs = listOf(get(tree, "pairs")).map((pair) => listOf(pair).map(textOf));
    return /** @type {Pair[]} */ (pairs.filter((ends) => ends.length === 2 && ends.every(Boolean)));
  }

  /** @returns {Drawing | undefined} */
  #drawing() {
    const directed = /^(true|yes|on)$/i.test(textOf(get(this.entry, "directed")));
    const written = listOf(get(this.entry, "edges")).map((edge) => listOf(edge).map(textOf));
    const edges = written.map(([from, to, weight = "1", way]) => {
      return { from, to, weight, oneWay: directed && way !== "two-way" };
    });
    const listed = get(this.entry, "nodes");
    const places = new Map(pairsOf(listed).map(([name, at]) => [name, listOf(at).map(Number)]));
    const names = new Set([
      ...(Array.isArray(listed) ? listed.map(textOf) : places.keys()),
      ...edges.flatMap(({ from, to }) => [from, to]),
    ]);
    const isFlat = (/** @type {number[]} */ at) => at.length === 2 && at.every(Number.isFinite);
    const known = [...places.values()].filter((at) => at.length > 0);
    if (names.size > mostDrawnNodes || ![...names].every(Boolean) || !known.every(isFlat)) return;
    if (known.length > 0 && known.length < names.size) return;

    this.#placesAreMadeUp = known.length < names.size;
    const nodes = [...names].map((name, node) => {
      const [x, y] = this.#placesAreMadeUp ? onCircle(node, names.size) : (places.get(name) ?? []);
      return { name, x, y, h: ["", ""] };
    });
    return { kind: "drawing", nodes, edges };
  }

  /** Of each sweep, the first value. @param {Tree} tree @param {OptionSpec[]} options */
  #settings(tree, options) {
    /** @type {Settings} */
    const settings = {};
    for (const [key, value] of pairsOf(tree)) {
      if (["name", "description", "queries", "graphs", "lower_bound"].includes(key)) continue;
      const type = options.find(({ name }) => name === key)?.type;
      const [first = "", ...others] = listOf(value);
      if (type === "structure") settings[key] = plain(value);
      else if (type === "heuristics")
        settings[key] = listOf(value).map((one) => this.#heuristic(one));
      else {
        settings[key] = type === "heuristic" ? this.#heuristic(first) : plain(first);
        if (others.length > 0) this.remarks.add("Of each list of values, this is the first.");
      }
    }
    return settings;
  }

  /** @param {Tree} tree @returns {Settings} */
  #heuristic(tree) {
    if (typeof tree === "string") return { type: tree };
    return this.#settings(tree, optionsOf(this.catalogue.heuristics, listOf(get(tree, "type"))[0]));
  }

  /** @param {string} graphName */
  #searches(graphName) {
    const { algorithms } = this.catalogue;
    const all = listOf(get(this.root, "algorithms"))
      .filter((entry) => {
        const only = listOf(get(entry, "graphs"));
        return only.length === 0 || only.includes(graphName);
      })
      .flatMap((entry) =>
        listOf(get(entry, "algorithm") ?? entry).map((written) => {
          const algorithm = textOf(written).toLowerCase();
          /** @type {Tree} */
          const rest = { pairs: pairsOf(entry).filter(([key]) => key !== "algorithm") };
          return { algorithm, ...this.#settings(rest, optionsOf(algorithms, algorithm)) };
        }),
      );
    /** @type {Settings[]} */
    const searches = all.filter((search) => !needsOutside(search)).slice(0, mostSearches);
    if (searches.length < all.length)
      this.remarks.add(
        `The explorer shows up to ${mostSearches} searches, and none that needs a file or a program.`,
      );
    if (searches.length === 0) searches.push({ algorithm: "astar" });
    if (!this.#placesAreMadeUp) return searches;

    this.remarks.add("The nodes had no coordinates, so they are on a circle and h starts as zero.");
    for (const search of searches) {
      if (optionsOf(algorithms, search.algorithm).some(({ name }) => name === "heuristic"))
        search.heuristic ??= { type: "zero" };
    }
    return searches;
  }

  /** A drawing has one set of estimates. A table with other values keeps its own.
   * @param {Drawing} drawing @param {Settings[]} searches @param {Tree | undefined} description */
  #moveEstimatesToNodes({ nodes }, searches, description) {
    const valuesOf = (/** @type {Settings} */ table) => valueKeys.map((key) => table[key] ?? {});
    const fits = (/** @type {Settings} */ table) =>
      valuesOf(table).every((values) =>
        Object.entries(values).every(
          ([name, h]) => typeof h === "string" && nodes.some((node) => node.name === name),
        ),
      );
    const tables = tablesIn(searches);
    const described = valueKeys.some((key) => get(description, key));
    const chosen = description && described ? plain(description) : tables.find(fits);
    if (!chosen) return;
    const sides = valuesOf(chosen).map((values) => new Map(Object.entries(values)));
    for (const node of nodes) node.h = sides.map((values) => String(values.get(node.name) ?? ""));
    const text = flow(valuesOf(chosen));
    for (const table of tables.filter((one) => flow(valuesOf(one)) === text)) {
      for (const key of valueKeys) delete table[key];
    }
  }
}

/** Whether a file or a program is named. The keys of estimates are nodes, and may be any word.
 * @param {Settings[string]} settings @returns {boolean} */
function needsOutside(settings) {
  if (typeof settings === "string") return false;
  return Object.entries(settings).some(
    ([key, value]) =>
      ["command", "file", "backward_file"].includes(key) ||
      (!valueKeys.includes(key) && needsOutside(value)),
  );
}

/** @param {number} node @param {number} count */
function onCircle(node, count) {
  const radius = Math.max(drawnSpacing, (drawnSpacing * count) / (2 * Math.PI));
  const angle = (2 * Math.PI * node) / count;
  return [-Math.cos(angle), Math.sin(angle)].map((part) => Math.round(10 * radius * part) / 10 + 0);
}
