// What can be done to the selection, whether by a key, a button or the pointer.

import {
  addNode,
  connect,
  coordinates,
  deleteEdge,
  deleteNode,
  drawingOf,
  flipEdge,
  moveNode,
  setOneWay,
} from "./edits.js";
import { hasTyped, setEstimate, usesTyped, writeDownEstimates } from "./estimates.js";
import { Grid } from "./grid.js";
import { Network } from "./network.js";

/** @import { App } from "./app.js" */

/** The drawing on show, if it is one. @param {App} app */
export function drawingIn({ view }) {
  return view.shape instanceof Network ? view.shape.drawing : undefined;
}

/** @param {App} app @param {Spot} spot on the screen's plane */
export function addNodeAt(app, spot) {
  const { count, spacing } = app.view.shape;
  app.edit((scene) => addNode(scene, coordinates(spot, spacing)));
  app.select(count);
}

/** Near the selection, at the first free spot of a spiral. It turns by the golden angle, and starts
 * further round for each node, so that nodes neither line up nor hide each other's edges.
 * @param {App} app */
export function addNodeNearSelection(app) {
  const { shape, selected, camera } = app.view;
  if (!drawingIn(app)) return;
  const centre = selected >= 0 ? shape.position(selected) : camera.centre;
  const spots = Array.from({ length: 200 }, (_, turn) => {
    const angle = 2.4 * (turn + shape.count);
    const distance = shape.spacing * (0.75 + turn / 40);
    return { x: centre.x + distance * Math.cos(angle), y: centre.y + distance * Math.sin(angle) };
  });
  const free = spots.filter(
    (spot) => shape.nodeAt(spot, 0.6 * shape.spacing) < 0 && !continuesLine(shape, spot),
  );
  const inView = free.find((spot) => camera.sees(spot, 35));
  addNodeAt(app, inView ?? free[0] ?? centre);
  if (!inView) camera.fit(app.view.shape);
}

/** Whether the spot is in line with the last two nodes, where edges would hide each other.
 * @param {Shape} shape @param {Spot} spot */
function continuesLine(shape, { x, y }) {
  if (shape.count < 2) return false;
  const [one, other] = [1, 2].map((back) => shape.position(shape.count - back));
  const [across, down] = [other.x - one.x, other.y - one.y];
  const away = Math.abs(across * (y - one.y) - down * (x - one.x)) / Math.hypot(across, down);
  return away < 0.3 * shape.spacing;
}

/** @param {App} app @param {number} node @param {Spot} spot */
export function moveNodeTo(app, node, spot) {
  app.edit((scene) => moveNode(scene, node, coordinates(spot, app.view.shape.spacing)));
}

/** Selects the new edge, so that its weight can be typed at once.
 * @param {App} app @param {number} from @param {number} to */
export function connectNodes(app, from, to) {
  const { edgeCount } = app.view.shape;
  app.edit((scene) => connect(scene, from, to, app.tools.oneWay));
  if (app.view.shape.edgeCount > edgeCount) app.select(-1, edgeCount);
}

/** @param {App} app */
export function deleteSelection(app) {
  const { selected, selectedEdge } = app.view;
  if (selectedEdge >= 0) app.edit((scene) => deleteEdge(scene, selectedEdge));
  else if (selected >= 0 && drawingIn(app)) app.edit((scene) => deleteNode(scene, selected));
}

/** @param {App} app */
export function flipSelection(app) {
  const { selectedEdge } = app.view;
  if (selectedEdge >= 0) app.edit((scene) => flipEdge(scene, selectedEdge));
}

/** @param {App} app */
export function toggleOneWay(app) {
  const { selectedEdge } = app.view;
  const edge = drawingIn(app)?.edges[selectedEdge];
  if (edge) app.edit((scene) => setOneWay(scene, selectedEdge, !edge.oneWay));
}

/** A stroke on a copy of the grid, which `app.keepPainted` takes at the end. Walls spare the start
 * and the goal, and costs spare walls.
 * @param {App} app @param {Grid} shown @param {number} first the cell where it begins */
export function beginStroke(app, shown, first) {
  const { view, tools } = app;
  const grid = shown.copy();
  let paint = -1;
  try {
    paint = grid.paintFrom(first, tools.cost);
  } catch (error) {
    app.tell(/** @type {Error} */ (error).message);
  }
  const cover = (/** @type {number} */ node) => {
    const isSpared = tools.cost ? !grid.isOpen(node) : node === view.start || node === view.goal;
    if (paint >= 0 && grid.hasCell(node) && !isSpared) grid.cells[node] = paint;
  };
  return { grid, cover };
}

/** @param {App} app */
export function paintSelection(app) {
  const { shape, selected, start, goal } = app.view;
  if (!(shape instanceof Grid && shape.paintable) || selected < 0) return;
  if (!app.tools.cost && [start, goal].includes(selected))
    return app.tell("the start and the goal cannot be walls");
  const { grid, cover } = beginStroke(app, shape, selected);
  cover(selected);
  app.keepPainted(grid);
}

/** @param {App} app @param {string} name */
export function findNode(app, name) {
  const { shape, camera } = app.view;
  const node = shape.number(name);
  const advice = shape instanceof Grid ? "; a cell is written as x,y" : "";
  if (node < 0) return app.tell(`there is no node '${name}'${advice}`);
  if (shape.count > 40 || !camera.sees(shape.position(node))) camera.lookAt(shape, node);
  selectOnward(app, node);
}

/** Selects a node without giving up a connection that has been begun.
 * @param {App} app @param {number} node */
export function selectOnward(app, node) {
  const { connecting } = app.view;
  app.select(node);
  app.view.connecting = connecting;
}

/** The first estimate to be typed also writes down the others, as the searches had them. If those
 * have not come yet, it does so when they do. After that, only the user changes any.
 * @param {App} app @param {Parameters<typeof setEstimate>[1]} typed */
export function typeEstimate(app, typed) {
  const { scene: before, results, playbacks } = app;
  const isFirst = !usesTyped(before.searches) && !hasTyped(before);
  const coming = isFirst && !results.complete && results.fetchAll(before);
  const known = playbacks.map((playback) => playback?.outcome);
  app.edit((scene) => {
    if (isFirst && !coming) writeDownEstimates(scene, drawingOf(before), known);
    setEstimate(scene, typed, app.catalogue);
  });
  if (!coming) return;
  app.amend(
    coming.then((outcomes) => (scene) => {
      if (hasTyped(scene)) writeDownEstimates(scene, drawingOf(before), outcomes);
    }),
  );
}
