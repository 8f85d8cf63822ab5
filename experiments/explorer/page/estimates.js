// A drawing's typed estimates, which searches use through the heuristic `table`.

import { drawingOf } from "./edits.js";
import { optionsOf } from "./option-fields.js";

/** All tables, however deep. One with no `values` of its own stands for the drawing's.
 * @param {Settings[string]} settings @returns {Settings[]} */
export function tablesIn(settings) {
  if (typeof settings === "string") return [];
  if (!Array.isArray(settings) && settings.type === "table") return [settings];
  return Object.values(settings).flatMap(tablesIn);
}

/** @param {Settings[string]} settings */
export function usesTyped(settings) {
  return tablesIn(settings).some((table) => !table.values);
}

/** @param {Scene} scene */
export function hasTyped({ graph }) {
  return graph.kind === "drawing" && graph.nodes.some((node) => node.h.some(Boolean));
}

/** @param {Settings} search @param {string} option @param {Catalogue} catalogue */
export function takes(search, option, { algorithms }) {
  return optionsOf(algorithms, search.algorithm).some(({ name }) => name === option);
}

/** A new search starts with the typed estimates, if there are any, and breaks ties as the others
 * do. If none of them takes a rule, that of a drawing is by name.
 * @param {Settings} search @param {Scene} scene @param {Catalogue} catalogue @returns {Settings} */
export function inScene(search, scene, catalogue) {
  /** @type {Settings} */
  const inherited = {};
  if (hasTyped(scene) && takes(search, "heuristic", catalogue))
    inherited.heuristic = { type: "table" };
  const model = scene.searches.find((other) => takes(other, "ties", catalogue));
  const ties = model ? model.ties : scene.graph.kind === "drawing" && "name";
  if (ties && takes(search, "ties", catalogue)) inherited.ties = ties;
  return { algorithm: search.algorithm, ...inherited, ...search };
}

/** The estimate that the first search with one has for the node, as it could be typed.
 * @param {(Outcome | undefined)[]} outcomes @param {number} node @param {number} side */
export function shownEstimate(outcomes, node, side) {
  const outcome = outcomes.find((one) => one?.estimates[side].length);
  if (!outcome) return 0;
  // Rounded down to stay admissible, but for the hair that rounding may take off a 7.
  return Math.floor((outcome.estimates[side][node] * 100) / outcome.unit + 0.001) / 100;
}

/** Sets one estimate, and makes the searches use the typed ones if none does.
 * @param {Scene} scene @param {{node: number, side: number, value: string}} typed
 * @param {Catalogue} catalogue */
export function setEstimate(scene, { node, side, value }, catalogue) {
  drawingOf(scene).nodes[node].h[side] = value;
  for (const search of usesTyped(scene.searches) ? [] : scene.searches) {
    if (takes(search, "heuristic", catalogue)) search.heuristic = { type: "table" };
  }
}

/** Fills the blank estimates with those that the searches had on an earlier drawing.
 * @param {Scene} scene @param {Drawing} earlier @param {(Outcome | undefined)[]} outcomes */
export function writeDownEstimates(scene, earlier, outcomes) {
  for (const node of drawingOf(scene).nodes) {
    // It may have been renamed since.
    const place = [
      earlier.nodes.findIndex(({ name }) => name === node.name),
      earlier.nodes.findIndex(({ x, y }) => x === node.x && y === node.y),
    ].find((found) => found >= 0);
    if (place === undefined) continue;
    node.h = node.h.map((h, side) => h || String(shownEstimate(outcomes, place, side) || ""));
  }
}
