// The side panel for the selected node.

import { button, dropDown, element, field, find, refill, textBox } from "./dom.js";
import { labelParts } from "./playback.js";
import { connect, deleteNode, drawingOf, renameNode, typeEstimates } from "./edits.js";
import { toggleWall } from "./keyboard.js";
import { Grid } from "./shapes.js";

/** @import { App } from "./app.js" */

/** @param {App} app @param {number} node */
function estimateFields(app, node) {
  const outcomes = app.playbacks.map((playback) => playback.outcome);
  const shown = structuredClone(app.scene);
  typeEstimates(shown, outcomes);
  return ["h", "backward h"].flatMap((label, side) => {
    if (side === 1 && !outcomes.some((outcome) => outcome.estimates[1].length)) return [];
    const change = (/** @type {string} */ value) =>
      app.edit((scene) => {
        typeEstimates(scene, outcomes);
        drawingOf(scene).nodes[node].h[side] = value;
      });
    const box = textBox(drawingOf(shown).nodes[node].h[side], change, "0");
    return field(label, box, "Typing here switches the heuristic to a table of your estimates");
  });
}

/** @param {App} app @param {Drawing} drawing @param {string} name */
function edgeRows(app, { edges, directed }, name) {
  return edges.flatMap(({ from, to, weight }, edge) => {
    if (from !== name && to !== name) return [];
    const label = directed && from !== name ? `from ${from}` : `to ${from === name ? to : from}`;
    const box = textBox(weight, (value) =>
      app.edit((scene) => (drawingOf(scene).edges[edge].weight = value)),
    );
    Object.assign(box, { id: `edge-${edge}`, ariaLabel: `weight ${label}` });
    const remove = () => app.edit((scene) => drawingOf(scene).edges.splice(edge, 1));
    return element(
      "div",
      { className: "edge" },
      field(label, box),
      button("×", remove, `Delete the edge ${label}`),
    );
  });
}

/** @param {App} app @param {Drawing} drawing @param {number} node */
function drawingFields(app, drawing, node) {
  const names = drawing.nodes.map(({ name }) => name);
  const rename = (/** @type {string} */ name) => app.edit((scene) => renameNode(scene, node, name));
  const others = dropDown(["", ...names.filter((_, other) => other !== node)], "", () => {});
  const join = () =>
    others.value && app.edit((scene) => connect(scene, node, names.indexOf(others.value)));
  return [
    field("name", textBox(names[node], rename)),
    ...estimateFields(app, node),
    element("h3", {}, "Edges and their weights"),
    ...edgeRows(app, drawing, names[node]),
    element(
      "div",
      { className: "edge" },
      field("connect to", others),
      button("+", join, "Connect"),
    ),
  ];
}

/** @param {App} app */
export function fillInInspector(app) {
  const { shape, selected } = app.view;
  const { graph } = app.scene;
  find("#inspector").hidden = selected < 0;
  if (selected < 0) return;
  find("#inspector h2").textContent =
    `${shape instanceof Grid ? "Cell" : "Node"} ${shape.name(selected)}`;
  const actions = [
    button("Start", () => app.setEnd("start", selected), "Make this the start"),
    button("Goal", () => app.setEnd("goal", selected), "Make this the goal"),
  ];
  if (graph.kind === "drawing")
    actions.push(button("Delete", () => app.edit((scene) => deleteNode(scene, selected))));
  if (shape instanceof Grid && shape.paintable) actions.push(button("Wall", () => toggleWall(app)));
  refill(find("#inspector .fields"), [
    element("div", { className: "actions" }, ...actions),
    ...(graph.kind === "drawing" ? drawingFields(app, graph, selected) : []),
  ]);
}

/** The selected node's state in each search, at the present step. @param {App} app */
export function paintInspector({ view, playbacks, scene }) {
  if (view.selected < 0) return;
  const lines = playbacks.flatMap((playback, place) =>
    [0, 1].flatMap((side) => {
      const text = labelParts(playback.label(view.selected, side)).join(" ");
      const state = ["not reached", "open", "closed"][playback.state(view.selected, side)];
      const who = `${scene.searches[place].algorithm}${side === 1 ? ", backward" : ""}`;
      return text ? element("li", {}, element("span", {}, `${who}: ${state}`), text) : [];
    }),
  );
  find("#inspector ul").replaceChildren(...lines);
}
