// The Graph menu, and the side panel that describes and adjusts the graph.

import { checkBox, counted, element, find, numberText, refill } from "./dom.js";
import { drawingOf } from "./edits.js";
import { optionFields, optionsOf } from "./option-fields.js";
import { blanks, examples, generatorSettings } from "./presets.js";
import { Grid } from "./shapes.js";

/** @import { App } from "./app.js" */

/** @type {OptionSpec} */
const seed = {
  name: "seed",
  type: "integer",
  summary: "another seed gives another graph",
  fallback: "1",
  choices: [],
  required: false,
};

/** @param {Catalogue} catalogue @returns {Record<string, Scene[]>} */
function menuScenes({ generators, graphs }) {
  const searches = [{ algorithm: "astar" }];
  return {
    Examples: examples,
    "Your own": blanks,
    Generators: generators
      .filter(({ options }) => !options.some((option) => option.required))
      .map(({ name, summary }) => ({
        title: `Generated: ${name}`,
        caption: `${summary[0].toUpperCase()}${summary.slice(1)}.`,
        graph: { kind: "generated", settings: { generator: name, ...generatorSettings[name] } },
        searches,
      })),
    "From the suite": graphs.map(({ name, entry }, index) => ({
      title: `Suite: ${name}`,
      caption: "",
      graph: { kind: "listed", index, entry },
      searches,
    })),
  };
}

/** @param {App} app */
export function setUpGraphMenu(app) {
  const menu = /** @type {HTMLSelectElement} */ (find("#graph"));
  const groups = Object.entries(menuScenes(app.catalogue)).filter(
    ([, scenes]) => scenes.length > 0,
  );
  for (const [label, scenes] of groups) {
    menu.append(
      element("optgroup", { label }, ...scenes.map(({ title }) => new Option(title, title))),
    );
  }
  menu.onchange = () => {
    const chosen = groups.flatMap(([, scenes]) => scenes).find(({ title }) => title === menu.value);
    app.edit((scene) =>
      Object.assign(scene, { start: undefined, goal: undefined }, structuredClone(chosen)),
    );
  };
}

/** @param {App} app */
function graphFields(app) {
  const { graph } = app.scene;
  const { generators } = app.catalogue;
  if (graph.kind === "drawing") {
    const change = (/** @type {boolean} */ on) =>
      app.edit((scene) => (drawingOf(scene).directed = on));
    return [checkBox("Edges lead one way", graph.directed, change)];
  }
  if (graph.kind === "painting") {
    const change = (/** @type {Settings} */ rules) =>
      app.edit((scene) => Object.assign(scene.graph, { moves: "8", diagonal: "sqrt2" }, rules));
    const rules = { moves: graph.moves, diagonal: graph.diagonal };
    return optionFields(optionsOf(generators, "painted"), rules, { heuristics: [], change });
  }
  if (graph.kind === "listed") return [];
  // Another graph has other nodes, so it brings its own start and goal.
  const change = (/** @type {Settings} */ settings) =>
    app.edit((scene) =>
      Object.assign(scene, { graph: { ...graph, settings }, start: undefined, goal: undefined }),
    );
  const options = [...optionsOf(generators, graph.settings.generator), seed];
  return optionFields(options, graph.settings, { heuristics: [], change });
}

/** @param {App} app */
function hints({ scene, view, paints }) {
  if (scene.graph.kind === "drawing") {
    return [
      "Click to add a node, or to select a node or an edge.",
      "Drag a node onto another to connect them, or elsewhere to move it.",
      "Right-click a node to make it the goal.",
    ];
  }
  const painting = view.shape instanceof Grid && view.shape.paintable && paints;
  return [
    painting
      ? "Drag to paint walls, or from a wall to erase. Shift and drag pans."
      : "Drag to pan.",
    "Scroll to zoom; up close, nodes show g, h and f.",
    "Drag the start or the goal, or right-click to set the goal.",
  ];
}

/** @param {App} app */
export function fillInGraphPanel(app) {
  const { shape } = app.view;
  /** @type {HTMLSelectElement} */ (find("#graph")).value = app.scene.title;
  find("#caption").textContent = app.scene.caption;
  find("#size").textContent =
    shape instanceof Grid
      ? `${numberText(shape.width)} × ${numberText(shape.height)} cells`
      : `${counted(shape.count, "node")}, ${counted(shape.from.length, shape.directed ? "arc" : "edge")}`;
  const setPainting = (/** @type {boolean} */ paints) =>
    Object.assign(app, { paints }).announce("change");
  const brush =
    shape instanceof Grid && shape.paintable
      ? [checkBox("Paint walls", app.paints, setPainting)]
      : [];
  refill(find("#graph-fields"), [...brush, ...graphFields(app)]);
  find("#hints").replaceChildren(...hints(app).map((hint) => element("li", {}, hint)));
}
