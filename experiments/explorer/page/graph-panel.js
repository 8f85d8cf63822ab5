// The Graph menu, and the side panel that describes and adjusts the graph.

import { findNode } from "./actions.js";
import {
  checkBox,
  counted,
  element,
  field,
  find,
  markBlamedField,
  numberText,
  textBox,
} from "./dom.js";
import { plainNote } from "./notes.js";
import { optionFields, optionsOf } from "./option-fields.js";
import { examples } from "./presets.js";
import { refill } from "./refill.js";
import { Grid, gridRules, isCost } from "./grid.js";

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

/** @param {string} selector */
function menuAt(selector) {
  return /** @type {HTMLSelectElement} */ (find(selector));
}

/** @param {App} app */
function queriesOf({ scene, results }) {
  // A generator's are not the user's own, but drawn at random.
  return (
    scene.queries ?? (scene.graph.kind === "listed" ? results.graph.reply?.queries : undefined)
  );
}

/** @param {App} app */
export function setUpGraphPanel(app) {
  const [graphs, queries] = [menuAt("#graph"), menuAt("#query")];
  graphs.onchange = () => app.show(app.shelf.find(graphs.value) ?? app.work);
  queries.onchange = () => {
    const [start, goal] = queriesOf(app)?.[Number(queries.value)] ?? [];
    app.edit((scene) => Object.assign(scene, { start, goal }));
  };
  const finder = /** @type {HTMLInputElement} */ (find("#find"));
  finder.onchange = () => {
    const name = finder.value.trim();
    finder.value = "";
    if (name) findNode(app, name);
  };
  find("#remove").onclick = () => {
    if (!confirm(`Remove “${app.work.name}” from this browser? Saved files stay.`)) return;
    app.shelf.remove(app.work);
    app.show(app.shelf.works.at(-1) ?? app.shelf.find(examples[0].title) ?? app.work);
  };
}

/** What the menu of queries holds. They may be many. @type {Pair[] | undefined} */
let listedQueries;

/** @param {App} app */
function fillInGraphMenu({ shelf, work }) {
  const own = shelf.works.map(({ name }) => name);
  const presets = Object.entries(shelf.presets).map(([label, entries]) => ({
    label,
    names: entries.map(({ title }) => title),
  }));
  const groups = [{ label: "Your work", names: own }, ...presets]
    .filter(({ names }) => names.length > 0)
    .map(({ label, names }) =>
      element("optgroup", { label }, ...names.map((name) => new Option(name, name))),
    );
  refill(find("#graph"), groups);
  if (menuAt("#graph").value !== work.name) menuAt("#graph").value = work.name;
  find("#remove").toggleAttribute("disabled", !shelf.works.includes(work));
}

/** @param {App} app */
function fillInQueryMenu(app) {
  const menu = menuAt("#query");
  const queries = queriesOf(app);
  find("#queries").hidden = !queries || queries.length < 2;
  if (listedQueries !== queries) {
    listedQueries = queries;
    menu.replaceChildren(Object.assign(new Option("your own", "-1"), { disabled: true }));
    queries?.forEach(([start, goal], index) =>
      menu.append(new Option(`${index}: ${start} → ${goal}`, String(index))),
    );
  }
  const { start, goal } = app.results.ends;
  const isShown = (/** @type {Pair | undefined} */ ends) =>
    ends?.[0] === start && ends?.[1] === goal;
  if (!isShown(queries?.[Number(menu.value)])) menu.value = String(queries?.findIndex(isShown));
}

/** `listed` is about a file of queries, which the page has not. @param {App} app @param {unknown} name */
function generatorOptions({ catalogue }, name) {
  return optionsOf(catalogue.generators, name).filter((option) => option.name !== "listed");
}

/** @param {App} app */
function graphFields(app) {
  const { graph } = app.scene;
  if (graph.kind === "painting") {
    const { kind, rows, cells, seed: ownSeed } = graph;
    const change = (/** @type {Settings} */ changed) =>
      app.edit((scene) => {
        const rules = gridRules((name) => String(changed[name] ?? ""));
        scene.graph = {
          kind,
          rows,
          ...rules,
          ...(cells && { cells }),
          ...(ownSeed && { seed: ownSeed }),
        };
      });
    const rules = { ...gridRules((name) => graph[name]) };
    return optionFields(generatorOptions(app, "painted"), rules, { heuristics: [], change });
  }
  if (graph.kind !== "generated") return [];
  const change = (/** @type {Settings} */ settings) =>
    app.edit((scene) => Object.assign(scene.graph, { settings }));
  const options = [...generatorOptions(app, graph.settings.generator), seed];
  return optionFields(options, graph.settings, { heuristics: [], change });
}

/** @param {App} app */
function toolFields(app) {
  const { scene, view, tools } = app;
  /** @param {string} label @param {"paints" | "oneWay"} tool */
  const toggle = (label, tool) =>
    checkBox(label, tools[tool], (on) => {
      tools[tool] = on;
      app.announce("change");
    });
  if (scene.graph.kind === "drawing") return [toggle("New edges lead one way", "oneWay")];
  if (!(view.shape instanceof Grid && view.shape.paintable)) return [];
  const setCost = (/** @type {string} */ cost) => {
    if (cost && !isCost(cost)) return app.tell(`a cell's cost is a number above 0, not '${cost}'`);
    Object.assign(tools, { cost, paints: true });
    app.tell("");
  };
  return [
    toggle(tools.cost ? "Paint costs" : "Paint walls", "paints"),
    field("paint cost", textBox(tools.cost, setCost, "wall"), "Empty paints walls"),
  ];
}

/** @param {App} app */
function notes({ scene, results, playbacks }) {
  const told = results.graph.reply?.notes ?? playbacks.find(Boolean)?.outcome.graph_notes ?? [];
  const lost = /** @type {End[]} */ (["start", "goal"])
    .filter((end) => results.graph.shape && scene[end] && scene[end] !== results.ends[end])
    .map((end) => {
      const instead = results.ends[end] ? `, so it is ${results.ends[end]} for now` : "";
      return `Your ${end} ${scene[end]} is a wall or not in this graph${instead}.`;
    });
  return [...lost, ...told.map(plainNote)];
}

/** @param {App} app */
function hints({ scene, view, tools }) {
  if (scene.graph.kind === "drawing") {
    return [
      "Click to add a node, or to select a node or an edge.",
      "Drag a node onto another to connect them, or elsewhere to move it.",
      "Right-click a node to make it the goal.",
    ];
  }
  const painting = view.shape instanceof Grid && view.shape.paintable && tools.paints;
  return [
    painting
      ? "Drag to paint, or from what you have painted to erase. Shift and drag pans."
      : "Drag to pan.",
    "Scroll to zoom; up close, nodes show their numbers.",
    "Drag S or G, or right-click to set the goal.",
  ];
}

/** @param {Shape | undefined} shape */
function sizeText(shape) {
  if (!shape) return "";
  if (shape instanceof Grid)
    return `${numberText(shape.columns)} × ${numberText(shape.rows)} cells`;
  return `${counted(shape.firstCopy, "node")}, ${counted(shape.edgeCount, shape.directed === true ? "arc" : "edge")}`;
}

/** @param {App} app */
function titleField(app) {
  const rename = (/** @type {string} */ title) =>
    app.edit((scene) => (title ? (scene.title = title) : delete scene.title));
  return field("title", textBox(app.scene.title ?? "", rename, app.work.name));
}

/** @param {App} app */
export function fillInGraphPanel(app) {
  const { results } = app;
  const items = (/** @type {string[]} */ texts) => texts.map((text) => element("li", {}, text));
  fillInGraphMenu(app);
  fillInQueryMenu(app);
  find("#caption").textContent = app.work.caption;
  find("#size").textContent = sizeText(results.graph.shape);
  refill(find("#graph-fields"), graphFields(app));
  refill(find("#tools"), [titleField(app), ...toolFields(app)]);
  markBlamedField(find("#graph-fields"), results.graph.error ?? "");
  find("#notes").replaceChildren(...items(notes(app)));
  const { shape } = app.view;
  const hasCosts = shape instanceof Grid && shape.dearest > shape.cheapest;
  find("#key .costs").textContent = hasCosts
    ? `cost ${numberText(shape.cheapest)} to ${numberText(shape.dearest)}`
    : "";
  find("#key .sight").hidden = !(shape instanceof Grid && shape.anyAngle);
  find("#hints").replaceChildren(...items(hints(app)));
}
