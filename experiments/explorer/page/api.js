// Asks the program. Every search runs there; the page only replays what it is told.

import { listedGraph } from "./read-suite.js";
import { graphText } from "./write-suite.js";

const mostBytes = 4 << 20;

/** @param {string} path @param {Blob} [body] */
async function ask(path, body) {
  if (body && body.size > mostBytes)
    throw new Error("the explorer takes a drawing or a file of at most 4 MiB");
  const request = body && { method: "POST", headers: { "Content-Type": "application/yaml" }, body };
  const response = await fetch(path, request).catch(() => {
    throw new Error(
      "pathlab does not answer; is 'pathlab explore' still running? Save still works",
    );
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {string} path @param {Scene["graph"]} graph @param {string} rest
 * @param {Catalogue} catalogue */
async function askAbout(path, graph, rest, { graphs }) {
  if (graph.kind !== "listed") return ask(path, new Blob([graphText(graph), rest]));
  const index = graphs.findIndex(({ entry }) => listedGraph(entry).entry === graph.entry);
  if (index < 0)
    throw new Error("this graph is from another suite; start 'pathlab explore' with that suite");
  return ask(`${path}?graph=${index}`, new Blob([rest]));
}

/** @returns {Promise<Catalogue>} */
export function fetchCatalogue() {
  return ask("api/catalogue");
}

/** @param {File} file @returns {Promise<Tree>} */
export function parseFile(file) {
  return ask(`api/parse?name=${encodeURIComponent(file.name)}`, file);
}

/** @param {Scene["graph"]} graph @param {Catalogue} catalogue @returns {Promise<GraphReply>} */
export function fetchGraph(graph, catalogue) {
  return askAbout("api/graph", graph, "", catalogue);
}

/** @param {Scene["graph"]} graph @param {string} search a query and one algorithm
 * @param {Catalogue} catalogue @returns {Promise<Outcome>} */
export async function fetchOutcome(graph, search, catalogue) {
  return (await askAbout("api/search", graph, search, catalogue))[0];
}
