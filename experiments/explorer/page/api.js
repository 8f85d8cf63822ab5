// Asks the program. Every search runs there; the page only replays what it is told.

import { graphText, searchText } from "./suite.js";

/** @param {string} path @param {RequestInit} [request] */
async function ask(path, request) {
  const response = await fetch(path, request).catch(() => {
    throw new Error("pathlab does not answer; is 'pathlab explore' still running?");
  });
  if (response.status === 413) throw new Error("this graph is too large to send");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {string} path @param {Scene["graph"]} graph @param {string} rest */
function askAbout(path, graph, rest) {
  const listed = graph.kind === "listed";
  return ask(listed ? `${path}?graph=${graph.index}` : path, {
    method: "POST",
    headers: { "Content-Type": "application/yaml" },
    body: listed ? rest : graphText(graph) + rest,
  });
}

/** @returns {Promise<Catalogue>} */
export function fetchCatalogue() {
  return ask("api/catalogue");
}

/** @param {Generated | Listed} graph @returns {Promise<GraphReply>} */
export function fetchGraph(graph) {
  return askAbout("api/graph", graph, "");
}

/** @param {Scene} scene @returns {Promise<Outcome[]>} */
export function fetchOutcomes(scene) {
  return askAbout("api/search", scene.graph, searchText(scene));
}
