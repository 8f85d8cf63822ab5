// Puts the page together, and keeps it in step with the App.

import { drawingIn } from "./actions.js";
import { fetchCatalogue } from "./api.js";
import { App } from "./app.js";
import { find, isTextBox } from "./dom.js";
import { fillInAudit, setUpErrorKey } from "./errors.js";
import { inScene } from "./estimates.js";
import { open, save, suitePresets } from "./files.js";
import { fillInGraphPanel, setUpGraphPanel } from "./graph-panel.js";
import { fillInInspector, paintInspector } from "./inspector.js";
import { followKeyboard } from "./keyboard.js";
import { plainError } from "./notes.js";
import { colours } from "./palette.js";
import { Pane } from "./pane.js";
import { Player } from "./player.js";
import { blanks, examples, generatorPresets } from "./presets.js";
import { mostSearches } from "./read-suite.js";
import { Shelf, Work } from "./work.js";

for (const [name, colour] of Object.entries(colours)) {
  [colour].flat().forEach((value, side) => {
    document.documentElement.style.setProperty(`--${name}${side === 1 ? "-backward" : ""}`, value);
  });
}

const catalogue = await fetchCatalogue((why) => (find("#error").textContent = plainError(why)));
const fromSuite = suitePresets(catalogue);
const shelf = new Shelf({
  "From the suite": fromSuite,
  Examples: examples,
  New: blanks,
  Generators: generatorPresets(catalogue),
});

/** The file on the command line if this is the first sight of it, or else where the user was. */
function firstWork() {
  const { name, launch } = shelf.place;
  const [preset] = [...fromSuite, ...examples];
  const resumed =
    fromSuite.length > 0 && launch !== catalogue.launch ? undefined : shelf.find(name);
  return resumed ?? new Work(preset.title, preset.scene, preset);
}

/** Exported for the browser tests, and for the curious in the console. */
export const app = new App(catalogue, shelf, firstWork());
const player = new Player(app);
/** @type {Pane[]} */
const panes = [];

// Panes are all of one size, so the first speaks for all.
const sizes = new ResizeObserver(([{ contentRect }]) => {
  const { camera, shape } = app.view;
  const seesAll = (margin = 0) => shape.bounds().every((spot) => camera.sees(spot, margin));
  const width = Math.floor(contentRect.width) || 1;
  // A drawing may have outgrown what the camera was fitted to.
  const staysWhole = drawingIn(app) && shape.count > 0 && width < camera.width && seesAll();
  camera.resize(width, Math.floor(contentRect.height) || 1);
  if (staysWhole && !seesAll(40)) camera.fit(shape);
  paint();
});

function fillIn() {
  const { scene, work, busy } = app;
  while (panes.length > scene.searches.length) panes.pop()?.root.remove();
  while (panes.length < scene.searches.length) {
    const pane = new Pane(app, panes.length);
    if (panes.push(pane) === 1) sizes.observe(find(".picture", pane.root));
    find("#panes").append(pane.root);
  }
  for (const pane of panes) pane.fillIn();
  fillInGraphPanel(app);
  fillInInspector(app);
  fillInAudit(app);
  find("#undo").toggleAttribute("disabled", work.past.length === 0);
  find("#redo").toggleAttribute("disabled", work.future.length === 0);
  find("#compare").toggleAttribute("disabled", panes.length === mostSearches);
  find("#error").textContent = plainError(
    app.notice || app.results.graph.error || storageWarning(),
  );
  paint();
  find("main").ariaBusy = String(busy);
}

function storageWarning() {
  return shelf.unkept.has(app.work) ? "this browser will not keep your work; use Save" : "";
}

function paint() {
  for (const pane of panes) pane.paint();
  paintInspector(app);
  player.paint();
}

/** Lets many announcements lead to one call of `update`.
 * @param {(callback: () => void) => unknown} schedule @param {() => void} update */
function coalesced(schedule, update) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    schedule(() => {
      waiting = false;
      update();
    });
  };
}

function addSearch() {
  const shown = app.scene.searches.map((search) => search.algorithm);
  const algorithm = ["dijkstra", "bidirectional-astar", "astar"].find(
    (name) => !shown.includes(name),
  );
  const search = inScene({ algorithm: algorithm ?? "astar" }, app.scene, catalogue);
  app.edit(({ searches }) => searches.push(search));
}

/** @param {HTMLInputElement} chooser */
async function openChosenFile(chooser) {
  const [file] = chooser.files ?? [];
  if (file) await open(app, file).catch((error) => app.tell(error.message));
  // So that the same file can be chosen again.
  chooser.value = "";
}

/** @param {() => void} move */
function moveCamera(move) {
  return () => {
    move();
    app.announce("frame");
  };
}

// Controls may move when they are filled in. That must not happen between the press and the release
// of a click, which would then be lost.
let pressed = Promise.resolve();
document.addEventListener("pointerdown", (event) => {
  if (!(event.target instanceof HTMLElement) || !event.target.closest("button, .check")) return;
  pressed = new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => resolve(), { once: true });
  });
});
app.addEventListener(
  "change",
  coalesced((callback) => pressed.then(() => setTimeout(callback)), fillIn),
);
app.addEventListener("frame", coalesced(requestAnimationFrame.bind(window), paint));

addEventListener("storage", ({ key }) => {
  const { scene } = app;
  shelf.takeIn(key ?? "");
  if (app.scene !== scene) app.refresh();
  else app.announce("change");
});
addEventListener("beforeunload", (event) => {
  // Leaving a box takes in what was being typed.
  if (isTextBox(document.activeElement)) document.activeElement.blur();
  if (shelf.unkept.size > 0) event.preventDefault();
});

const chooser = /** @type {HTMLInputElement} */ (find("#chooser"));
const { view } = app;
find("#undo").onclick = () => app.undo();
find("#redo").onclick = () => app.redo();
find("#deselect").onclick = () => app.select(-1);
find("#compare").onclick = addSearch;
find("#save").onclick = () => save(app);
find("#open").onclick = () => chooser.click();
chooser.onchange = () => openChosenFile(chooser);
find("#show-help").onclick = () => /** @type {HTMLDialogElement} */ (find("#help")).showModal();
find("#zoom-in").onclick = moveCamera(() => view.camera.zoom(1.4));
find("#zoom-out").onclick = moveCamera(() => view.camera.zoom(1 / 1.4));
find("#fit").onclick = moveCamera(() => view.camera.fit(view.shape));
setUpGraphPanel(app);
setUpErrorKey(app);
followKeyboard(app, player);
app.show(app.work);
