// The side panel for the selected node or edge.

import {
  connectNodes,
  deleteSelection,
  drawingIn,
  flipSelection,
  paintSelection,
  toggleOneWay,
  typeEstimate,
} from "./actions.js";
import { button, checkBox, dropDown, element, field, find, numberText, textBox } from "./dom.js";
import { deleteEdge, drawingOf, edgeName, isAmount, isEstimate, renameNode } from "./edits.js";
import { accuracyText } from "./errors.js";
import { hasTyped, shownEstimate, usesTyped } from "./estimates.js";
import { focalBit, fresh, labelParts } from "./playback.js";
import { refill } from "./refill.js";
import { Grid } from "./grid.js";
import { searchName } from "./write-suite.js";

/** @import { App } from "./app.js" */

/** Whether a search goes backward too, as far as was known when all results were last in. */
let goesBackward = false;
/** The node chosen in "connect to". */
let partner = "";

/** @param {App} app @param {Drawing} drawing @param {number} node */
function estimateFields(app, { nodes }, node) {
  const outcomes = app.playbacks.map((playback) => playback?.outcome);
  const bothSides = goesBackward || nodes.some(({ h }) => h[1]);
  return (bothSides ? ["h", "backward h"] : ["h"]).map((label, side) => {
    const typed = nodes[node].h[side];
    const change = (/** @type {string} */ value) => typeEstimate(app, { node, side, value });
    const blank = hasTyped(app.scene) ? 0 : app.busy ? "…" : shownEstimate(outcomes, node, side);
    const box = textBox(typed, change, String(blank));
    box.ariaInvalid = String(typed !== "" && !isEstimate(typed));
    return field(
      label,
      box,
      "Your own estimate, or inf for a dead end. The heuristic becomes “table”.",
    );
  });
}

/** @param {App} app @param {Drawing} drawing @param {number} edge */
function weightBox(app, { edges }, edge) {
  const box = textBox(edges[edge].weight, (value) =>
    app.edit((scene) => (drawingOf(scene).edges[edge].weight = value)),
  );
  box.ariaInvalid = String(!isAmount(edges[edge].weight));
  return box;
}

/** @param {App} app @param {Drawing} drawing @param {string} name */
function edgeRows(app, drawing, name) {
  return drawing.edges.flatMap(({ from, to, oneWay }, edge) => {
    if (from !== name && to !== name) return [];
    const label = oneWay && from !== name ? `from ${from}` : `to ${from === name ? to : from}`;
    const box = Object.assign(weightBox(app, drawing, edge), { ariaLabel: `weight ${label}` });
    const arrow = !oneWay ? "↔" : from === name ? "→" : "←";
    const buttons = [
      button(arrow, () => app.select(-1, edge), `Select the edge ${label}`),
      button("×", () => app.edit((scene) => deleteEdge(scene, edge)), `Delete the edge ${label}`),
    ];
    // Tab goes from weight to weight. The keys E and Delete do what these do.
    for (const one of buttons) one.tabIndex = -1;
    return element("div", { className: "edge" }, field(label, box), ...buttons);
  });
}

/** @param {App} app @param {Drawing} drawing @param {number} node */
function drawnNodeFields(app, drawing, node) {
  const names = drawing.nodes.map(({ name }) => name);
  const rename = (/** @type {string} */ name) => app.edit((scene) => renameNode(scene, node, name));
  const others = names.filter((_, other) => other !== node);
  if (!others.includes(partner)) partner = "";
  const join = () => partner && connectNodes(app, node, names.indexOf(partner));
  const unused = "No search uses your h values now. To use them, choose the heuristic “table”.";
  const inVain = hasTyped(app.scene) && !usesTyped(app.scene.searches);
  return [
    field("name", textBox(names[node], rename)),
    ...estimateFields(app, drawing, node),
    element("h3", {}, "Edges and their weights"),
    ...edgeRows(app, drawing, names[node]),
    element(
      "div",
      { className: "edge" },
      field(
        "connect to",
        dropDown(["", ...others], partner, (name) => (partner = name)),
      ),
      button("+", join, "Connect"),
    ),
    ...(inVain ? [element("p", { className: "note" }, unused)] : []),
  ];
}

/** @param {App} app @param {number} node */
function nodeFields(app, node) {
  const { shape } = app.view;
  const drawing = drawingIn(app);
  const actions = [
    button("Start", () => app.setEnd("start", node), "Make this the start"),
    button("Goal", () => app.setEnd("goal", node), "Make this the goal"),
  ];
  if (drawing) actions.push(button("Delete", () => deleteSelection(app)));
  if (shape instanceof Grid && shape.paintable)
    actions.push(button(app.tools.cost ? "Paint" : "Wall", () => paintSelection(app)));
  return [
    element("div", { className: "actions" }, ...actions),
    ...(drawing ? drawnNodeFields(app, drawing, node) : []),
  ];
}

/** @param {App} app @param {Drawing} drawing @param {number} edge */
function edgeFields(app, drawing, edge) {
  const box = Object.assign(weightBox(app, drawing, edge), { ariaLabel: "edge weight" });
  return [
    field("weight", box),
    checkBox("One way", drawing.edges[edge].oneWay, () => toggleOneWay(app)),
    element(
      "div",
      { className: "actions" },
      button("Flip", () => flipSelection(app)),
      button("Delete", () => deleteSelection(app)),
    ),
  ];
}

/** @param {Shape} shape @param {number} node */
function nodeTitle(shape, node) {
  if (!(shape instanceof Grid)) return `Node ${shape.name(node)}`;
  if (shape.anyAngle) return `Corner ${shape.name(node)}`;
  const hasCost = shape.isOpen(node) && (shape.cheapest !== 1 || shape.dearest !== 1);
  return `Cell ${shape.name(node)}${hasCost ? `, cost ${numberText(shape.cost(node))}` : ""}`;
}

/** @param {App} app */
export function fillInInspector(app) {
  const { shape, selected, selectedEdge, connecting } = app.view;
  const drawing = drawingIn(app);
  const [title, fields] = [find("#inspector h2"), find("#inspector .fields")];
  if (!app.busy) goesBackward = app.playbacks.some((one) => one?.outcome.estimates[1].length);
  find("#inspector").hidden = selected < 0 && selectedEdge < 0;
  find("#connecting").textContent =
    connecting < 0
      ? ""
      : `To connect ${shape.name(connecting)}, select the other node with N, P or / and press C again.`;
  if (drawing && selectedEdge >= 0) {
    title.textContent = `Edge ${edgeName(drawing.edges[selectedEdge])}`;
    refill(fields, edgeFields(app, drawing, selectedEdge));
  } else if (selected >= 0) {
    title.textContent = nodeTitle(shape, selected);
    refill(fields, nodeFields(app, selected));
  }
}

/** The selected node's state in each search, at the present step. @param {App} app */
export function paintInspector({ view: { shape, selected, showsErrors }, playbacks, scene, busy }) {
  const lines = (selected < 0 ? [] : playbacks).flatMap((playback, place) =>
    [0, 1].flatMap((side) => {
      if (!playback) return [];
      const copies = shape instanceof Grid ? [] : shape.withCopies(selected);
      const node = copies.find((copy) => playback.state(copy, side) !== fresh) ?? selected;
      const text = labelParts(playback.label(node, side)).join(" ");
      if (!text) return [];
      const states = ["not reached", "open", "closed", "dropped"];
      const isFocal = playback.looks[node] & focalBit;
      const state = isFocal ? "in the focal list" : states[playback.state(node, side)];
      const who = `${searchName(scene.searches, place)}${side === 1 ? ", backward" : ""}`;
      return element("li", {}, element("span", {}, `${who}: ${state}`), text);
    }),
  );
  const errors = (selected < 0 || !showsErrors ? [] : playbacks).flatMap((playback, place) => {
    const text = playback && accuracyText(playback.outcome.errors, selected);
    return text
      ? element("li", {}, element("span", {}, searchName(scene.searches, place)), text)
      : [];
  });
  const list = find("#inspector ul");
  // What is below must not jump up and down while the searches run again.
  list.style.minHeight = busy ? `${list.offsetHeight}px` : "";
  list.replaceChildren(...lines, ...errors);
}
