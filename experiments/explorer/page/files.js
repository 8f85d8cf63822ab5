// Save, Open, and the suite on the command line.

import { parseFile, readPicture } from "./api.js";
import { element } from "./dom.js";
import { graphsIn, listedGraph, SuiteReader } from "./read-suite.js";
import { Work } from "./work.js";

/** @import { App } from "./app.js" */

/** Needs nothing from the program. @param {App} app */
export function save(app) {
  const href = URL.createObjectURL(new Blob([app.suiteText()], { type: "application/yaml" }));
  const stem = app.work.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["explored"];
  element("a", { href, download: `${stem.join("-")}.yaml` }).click();
  URL.revokeObjectURL(href);
}

/** Adds an image, or a suite's first graph, to the user's work. @param {App} app @param {File} file */
export async function open(app, file) {
  const isImage = /\.(png|pgm|ppm)$/i.test(file.name) || file.type.startsWith("image/");
  const { scene, caption } = await (isImage ? pictureIn(file) : suiteIn(file, app.catalogue));
  const work = new Work(file.name, scene, { title: file.name, caption, scene });
  app.shelf.add(work, scene.title ?? file.name.replace(/(.)\.\w+$/, "$1"));
  app.show(work);
}

/** @param {File} file @returns {Promise<{scene: Scene, caption: string}>} */
async function pictureIn(file) {
  const { suggested, ...grid } = await readPicture(file);
  const [start, goal] = suggested;
  return {
    scene: {
      graph: { kind: "painting", ...grid },
      start,
      goal,
      searches: [{ algorithm: "astar" }],
    },
    caption: "Each pixel is a cell, and the dark ones are walls.",
  };
}

/** @param {File} file @param {Catalogue} catalogue */
async function suiteIn(file, catalogue) {
  const root = await parseFile(file);
  const [entry, ...others] = graphsIn(root);
  if (!entry) throw new Error(`${file.name} is not a suite or a saved drawing: it has no 'graphs'`);
  const reader = new SuiteReader(catalogue, root, entry);
  const offered = catalogue.graphs.map((graph) => listedGraph(graph.entry));
  const graph = offered.find((one) => one.entry === listedGraph(entry).entry) ?? reader.ownGraph();
  const command = `'pathlab explore ${file.name}'`;
  if (!graph) throw new Error(`the page cannot read this graph by itself; start ${command}`);
  const scene = reader.scene(graph);
  if (others.length > 0 || !reader.namesItsQueries)
    reader.remarks.add(`For all its graphs and queries, start ${command}.`);
  return { scene, caption: [...reader.remarks].join(" ") };
}

/** A graph can be edited unless only the program can read it, or make its queries.
 * @param {Catalogue} catalogue @returns {Preset[]} */
export function suitePresets(catalogue) {
  const { suite, graphs } = catalogue;
  const written = graphsIn(suite.root);
  // One graph is taken as it was written, which is all that there is of a file with a bad value.
  const alone = written.length === 1 && graphs.length <= 1;
  const entries = alone ? written : graphs.map(({ entry }) => entry);
  return entries.flatMap((entry, index) => {
    const reader = new SuiteReader(catalogue, suite.root, entry);
    const own = reader.namesItsQueries ? reader.ownGraph() : undefined;
    const graph = own ?? (graphs[index] && listedGraph(graphs[index].entry));
    if (!graph) return [];
    const scene = reader.scene(graph, graphs[index]?.name);
    const title = `Suite: ${alone ? suite.name : reader.name}`;
    return { title, caption: [...reader.remarks].join(" "), scene };
  });
}
