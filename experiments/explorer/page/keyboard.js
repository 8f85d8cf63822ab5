// The keys. The help dialog in index.html lists them.

import { find } from "./dom.js";
import { addNode, deleteNode, moveNode } from "./edits.js";
import { Grid, ground, wall } from "./shapes.js";

/** @import { App } from "./app.js" */
/** @import { Player } from "./player.js" */

/** Moves the selected node of a drawing, or the selection on a grid; otherwise pans.
 * @param {App} app @param {number} right @param {number} down */
function nudge(app, right, down) {
  const { shape, selected, camera } = app.view;
  if (selected >= 0 && shape instanceof Grid) {
    const { x, y } = shape.position(selected);
    const next = shape.nodeAt({ x: x + right, y: y + down });
    if (next >= 0) app.select(next);
  } else if (selected >= 0 && app.scene.graph.kind === "drawing") {
    const { x, y } = shape.position(selected);
    app.edit((scene) => moveNode(scene, selected, { x: x + right / 2, y: y + down / 2 }));
  } else {
    camera.pan(-60 * right, -60 * down);
  }
}

/** @param {App} app @param {number} onward */
function selectNext(app, onward) {
  const { shape, selected, start } = app.view;
  if (shape.count === 0) return;
  app.select(selected < 0 ? Math.max(start, 0) : (selected + onward + shape.count) % shape.count);
}

/** @param {App} app */
function addBesideSelection(app) {
  const { shape, selected, camera } = app.view;
  if (app.scene.graph.kind !== "drawing") return;
  const spot = selected >= 0 ? shape.position(selected) : { ...camera.centre };
  while (shape.nodeAt(spot, 1) >= 0) spot.x += 2;
  app.edit((scene) => addNode(scene, spot));
  app.select(shape.count);
}

/** @param {App} app */
export function toggleWall(app) {
  const { shape, selected, start, goal } = app.view;
  if (!(shape instanceof Grid && shape.paintable) || [-1, start, goal].includes(selected)) return;
  shape.cells[selected] = shape.cells[selected] === wall ? ground : wall;
  app.keepPainted(shape);
}

/** @param {App} app */
function deleteSelection(app) {
  const { selected } = app.view;
  if (selected >= 0 && app.scene.graph.kind === "drawing")
    app.edit((scene) => deleteNode(scene, selected));
}

/** A menu keeps all keys but undo and the sideways arrows. @param {KeyboardEvent} event */
function belongsToControl({ target, key, ctrlKey, metaKey }) {
  const control = /** @type {Element} */ (target);
  if (control.closest("input:not([type]), dialog")) return true;
  if (control.closest("select")) return !(ctrlKey || metaKey || /^Arrow(Left|Right)$/.test(key));
  return key === " " && control.matches("button, summary, [type=checkbox]");
}

/** @param {App} app @param {Player} player */
export function followKeyboard(app, player) {
  const { view } = app;
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => player.toggle(),
    arrowright: () => player.goTo(app.step + 1),
    arrowleft: () => player.goTo(app.step - 1),
    home: () => player.goTo(0),
    end: () => player.goTo(Infinity),
    "shift+arrowright": () => nudge(app, 1, 0),
    "shift+arrowleft": () => nudge(app, -1, 0),
    "shift+arrowdown": () => nudge(app, 0, 1),
    "shift+arrowup": () => nudge(app, 0, -1),
    n: () => selectNext(app, 1),
    p: () => selectNext(app, -1),
    escape: () => app.select(-1),
    a: () => addBesideSelection(app),
    s: () => app.setEnd("start", view.selected),
    g: () => app.setEnd("goal", view.selected),
    w: () => toggleWall(app),
    delete: () => deleteSelection(app),
    backspace: () => deleteSelection(app),
    "control+z": () => app.undo(),
    "control+shift+z": () => app.redo(),
    "+": () => view.camera.zoom(1.4),
    "=": () => view.camera.zoom(1.4),
    "-": () => view.camera.zoom(1 / 1.4),
    0: () => view.camera.fit(view.shape),
    "?": () => /** @type {HTMLDialogElement} */ (find("#help")).showModal(),
  };

  document.addEventListener("keydown", (event) => {
    if (event.altKey || belongsToControl(event)) return;
    const control = event.ctrlKey || event.metaKey ? "control+" : "";
    const key = event.key.toLowerCase();
    // Some keyboards need Shift to type a sign.
    const action = (event.shiftKey && actions[`${control}shift+${key}`]) || actions[control + key];
    if (!action) return;
    event.preventDefault();
    action();
    app.announce("frame");
  });
}
