// The keys. The help dialog in index.html lists them.

import {
  addNodeNearSelection,
  connectNodes,
  deleteSelection,
  drawingIn,
  flipSelection,
  moveNodeTo,
  paintSelection,
  selectOnward,
  toggleOneWay,
} from "./actions.js";
import { find, focusPicture, isTextBox } from "./dom.js";
import { save } from "./files.js";
import { fillInInspector } from "./inspector.js";
import { Grid } from "./grid.js";

/** @import { App } from "./app.js" */
/** @import { Player } from "./player.js" */

/** Moves the selected node of a drawing, or the selection on a grid; otherwise pans.
 * @param {App} app @param {number} right @param {number} down */
function nudge(app, right, down) {
  const { shape, selected, camera } = app.view;
  if (selected < 0 || !(shape instanceof Grid || shape.drawing))
    return camera.pan(-60 * right, -60 * down);
  const { x, y } = shape.position(selected);
  if (shape instanceof Grid) {
    const next = shape.nodeAt({ x: x + right, y: y + down });
    if (next >= 0) app.select(next);
  } else {
    const length = 5 * 10 ** Math.floor(Math.log10(shape.spacing / 15));
    moveNodeTo(app, selected, { x: x + right * length, y: y + down * length });
  }
}

/** @param {App} app @param {number} onward */
function selectNextNode(app, onward) {
  const { shape, selected, start } = app.view;
  if (shape.count === 0) return;
  const next = (selected + onward + shape.count) % shape.count;
  selectOnward(app, selected < 0 ? Math.max(start, 0) : next);
}

/** The selected node's first edge, and from there on each in turn. @param {App} app */
function selectNextEdge(app) {
  const { shape, selected, selectedEdge } = app.view;
  const edges = drawingIn(app)?.edges ?? [];
  const name = selected >= 0 ? shape.name(selected) : undefined;
  const own = edges.findIndex(({ from, to }) => from === name || to === name);
  if (edges.length > 0) app.select(-1, own >= 0 ? own : (selectedEdge + 1) % edges.length);
}

/** The first press takes the selected node, and the second connects it to the one selected then.
 * @param {App} app */
function connectByKey(app) {
  const { view } = app;
  if (!drawingIn(app) || view.selected < 0) return;
  if (view.connecting < 0) view.connecting = view.selected;
  else if (view.connecting === view.selected) view.connecting = -1;
  else connectNodes(app, view.connecting, view.selected);
  app.announce("change");
}

/** Goes to the selection's first text box. @param {App} app */
function editSelection(app) {
  fillInInspector(app);
  const box = find("#inspector:not([hidden]) input:not([type])");
  box?.focus();
  if (isTextBox(box)) box.select();
}

/** Enter takes what was typed and Esc does not; both leave the box, unless it is one of several
 * behind More. Undo is the box's own only while it holds something half typed.
 * @param {HTMLInputElement} box @param {string} key @returns {boolean} whether that was all */
function keyInTextBox(box, key) {
  const halfTyped = box.value !== box.defaultValue;
  if (key === "escape") box.value = box.defaultValue;
  if (key === "escape" || (key === "enter" && !box.closest(".more"))) focusPicture();
  if (key === "control+s") box.blur();
  return !(key === "control+s" || (!halfTyped && /^control\+(shift\+)?[zy]$/.test(key)));
}

/** @param {App} app @param {Player} player @returns {Record<string, () => void>} */
function keyActions(app, player) {
  const { view } = app;
  return {
    " ": () => player.toggle(),
    arrowright: () => player.goTo(app.step + 1),
    arrowleft: () => player.goTo(app.step - 1),
    home: () => player.goTo(0),
    end: () => player.goTo(Infinity),
    "shift+arrowright": () => nudge(app, 1, 0),
    "shift+arrowleft": () => nudge(app, -1, 0),
    "shift+arrowdown": () => nudge(app, 0, 1),
    "shift+arrowup": () => nudge(app, 0, -1),
    n: () => selectNextNode(app, 1),
    p: () => selectNextNode(app, -1),
    e: () => selectNextEdge(app),
    escape: () => app.select(-1),
    enter: () => (view.connecting >= 0 ? connectByKey(app) : editSelection(app)),
    "/": () => find("#find").focus(),
    a: () => addNodeNearSelection(app),
    c: () => connectByKey(app),
    d: () => toggleOneWay(app),
    f: () => flipSelection(app),
    s: () => app.setEnd("start", view.selected),
    g: () => app.setEnd("goal", view.selected),
    w: () => paintSelection(app),
    delete: () => deleteSelection(app),
    backspace: () => deleteSelection(app),
    "control+z": () => app.undo(),
    "control+shift+z": () => app.redo(),
    "control+y": () => app.redo(),
    "control+s": () => save(app),
    "+": () => view.camera.zoom(1.4),
    "=": () => view.camera.zoom(1.4),
    "-": () => view.camera.zoom(1 / 1.4),
    0: () => view.camera.fit(view.shape),
    "?": () => /** @type {HTMLDialogElement} */ (find("#help")).showModal(),
  };
}

/** What has been typed into the menu that has the focus, and whether it has given a choice. */
const menu = { typed: "", hasChosen: false };

/** After a choice, a menu keeps only a letter that goes on spelling an entry, or that comes again
 * to reach the next entry. @param {HTMLSelectElement} select @param {string} key */
function spellsEntry({ options }, key) {
  const word = menu.typed + key;
  const goesOn = [...options].some(({ text }) => text.toLowerCase().startsWith(word));
  if (menu.hasChosen && menu.typed !== key && !(menu.typed && goesOn)) return false;
  if (menu.typed !== key) menu.typed = word;
  return true;
}

/** A control that was reached by Tab keeps the keys that work it, and those that would delete. One
 * that was clicked has served its turn, and keeps only Enter.
 * @param {Element} control @param {string} key @param {boolean} tabbed */
function belongsTo(control, key, tabbed) {
  if (!control.matches("select, button, summary, [type=checkbox]")) return false;
  if (key === "enter" || !tabbed) return key === "enter";
  if (key === "backspace" || key === "delete") return true;
  if (!(control instanceof HTMLSelectElement)) return key === " ";
  return key === "home" || key === "end" || (key.length === 1 && spellsEntry(control, key));
}

/** @param {App} app @param {Player} player */
export function followKeyboard(app, player) {
  const actions = keyActions(app, player);
  let tabbed = false;
  document.addEventListener("pointerdown", () => (tabbed = false));
  document.addEventListener("focusin", () => Object.assign(menu, { typed: "", hasChosen: false }));
  document.addEventListener("change", () => (menu.hasChosen = true));
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    tabbed ||= event.key === "Tab";
    if (event.altKey || event.isComposing || target.closest("dialog")) return;
    const control = event.ctrlKey || event.metaKey ? "control+" : "";
    const [plain, shifted] = [control, `${control}shift+`].map(
      (held) => held + event.key.toLowerCase(),
    );
    // Some keyboards need Shift to type a sign.
    const key = event.shiftKey && shifted in actions ? shifted : plain;
    if (isTextBox(target) ? keyInTextBox(target, key) : belongsTo(target, key, tabbed)) return;
    // The digit goes on into the box.
    if (app.view.selectedEdge >= 0 && /^[\d.]$/.test(key)) return editSelection(app);
    if (!Object.hasOwn(actions, key)) return;
    event.preventDefault();
    const leavesMenu = target instanceof HTMLSelectElement && key.length === 1;
    if (key === "escape" || leavesMenu || !(tabbed || isTextBox(target))) focusPicture();
    actions[key]();
    app.announce("frame");
  });
}
