// Writes a scene as a suite, both to save it and to ask the program. read-suite.js is the way back.

import { hasTyped, tablesIn } from "./estimates.js";
import { gridRules } from "./grid.js";

/** The keys of a table's estimates, by side. */
export const valueKeys = ["values", "backward_values"];

/** Quotes all but the plainest words, so that YAML takes a name for nothing else.
 * @param {string} text */
function word(text) {
  return /^(?!null$)\w[\w.-]*$/i.test(text) ? text : JSON.stringify(text);
}

/** On one line. @param {Data} value @returns {string} */
export function flow(value) {
  if (typeof value === "string") return word(value);
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  const entries = Object.entries(value).map(([key, item]) => `${word(key)}: ${flow(item)}`);
  return `{${entries.join(", ")}}`;
}

/** The drawing's estimates, as the options of a table. @param {Scene["graph"]} graph */
function typedValues(graph) {
  const nodes = graph.kind === "drawing" ? graph.nodes : [];
  /** @type {Record<string, Settings>} */
  const values = {};
  valueKeys.forEach((key, side) => {
    const typed = nodes.filter((node) => node.h[side]).map((node) => [node.name, node.h[side]]);
    if (typed.length > 0) values[key] = Object.fromEntries(typed);
  });
  return values;
}

/** @param {Drawing} drawing */
function drawingLines({ nodes, edges }) {
  const directed = edges.some((edge) => edge.oneWay);
  const edgeText = (/** @type {DrawnEdge} */ { from, to, weight, oneWay }) =>
    flow([from, to, weight, ...(directed && !oneWay ? ["two-way"] : [])]);
  return [
    "  - name: drawing",
    `    directed: ${directed}`,
    nodes.length > 0 ? "    nodes:" : "    nodes: {}",
    ...nodes.map(({ name, x, y }) => `      ${word(name)}: [${x}, ${y}]`),
    edges.length > 0 ? "    edges:" : "    edges: []",
    ...edges.map((edge) => `      - ${edgeText(edge)}`),
  ];
}

/** @param {Painting} painting */
function paintingLines(painting) {
  const { rows, cells } = painting;
  const options = Object.entries({
    ...gridRules((name) => painting[name]),
    ...(cells && { cells }),
  });
  return [
    "  - generator: painted",
    ...options.map(([name, value]) => `    ${name}: ${flow(value)}`),
    "    rows:",
    ...rows.map((row) => `      - ${JSON.stringify(row)}`),
  ];
}

/** @param {Scene["graph"]} graph */
export function graphText(graph) {
  if (graph.kind === "listed") return `graphs:\n  - ${graph.entry}\n`;
  if (graph.kind === "generated") return `graphs:\n  - ${flow(graph.settings)}\n`;
  const lines = graph.kind === "drawing" ? drawingLines(graph) : paintingLines(graph);
  if (graph.seed) lines.push(`    seed: ${word(graph.seed)}`);
  return ["graphs:", ...lines, ""].join("\n");
}

/** Two searches with one algorithm are told apart by their places.
 * @param {Settings[]} searches @param {number} place */
export function searchName(searches, place) {
  const algorithm = String(searches[place].algorithm);
  const twins = searches.filter((search) => search.algorithm === algorithm);
  return twins.length > 1 ? `${algorithm}-${place + 1}` : algorithm;
}

/** The query, if it has both ends, and the algorithms. @param {Scene} scene */
export function searchText({ graph, start, goal, searches }) {
  const entries = structuredClone(searches).map((search, place) => {
    for (const table of tablesIn(search)) {
      if (!table.values) Object.assign(table, { values: {} }, typedValues(graph));
    }
    const name = searchName(searches, place);
    return name === search.algorithm ? search : { name, ...search };
  });
  return [
    ...(start && goal ? [`queries: ${flow({ pairs: [[start, goal]] })}`] : []),
    "algorithms:",
    ...entries.map((entry) => `  - ${flow(entry)}`),
    "",
  ].join("\n");
}

/** What the rest of the suite has no place for. `pathlab run` passes over a description.
 * @param {Scene} scene */
function descriptionText({ graph, start, goal, queries, searches }) {
  const tables = tablesIn(searches);
  /** @type {Record<string, Data>} */
  const rest = tables.length > 0 && tables.every((one) => !one.values) ? {} : typedValues(graph);
  if (start && !goal) rest.start = start;
  if (goal && !start) rest.goal = goal;
  if (queries) rest.pairs = queries;
  return Object.keys(rest).length > 0 ? `description: ${flow(rest)}\n` : "";
}

/** Estimates are for one goal, so `pathlab run` must not draw queries of its own. It says instead
 * which end is missing. @param {Scene} scene */
function unfinishedQuery(scene) {
  if ((scene.start && scene.goal) || !hasTyped(scene)) return "";
  const ends = [scene.start, scene.goal].map((end) => (end ? word(end) : "null"));
  return `queries: {pairs: [[${ends.join(", ")}]]}\n`;
}

/** The `explore` command knows the first words. @param {Scene} scene */
export function suiteText(scene) {
  const heading = "# Saved by pathlab explore. Open it there, or give it to pathlab run.\n";
  const name = scene.title ? `name: ${word(scene.title)}\n` : "";
  const searches = unfinishedQuery(scene) + searchText(scene);
  return heading + name + graphText(scene.graph) + searches + descriptionText(scene);
}
