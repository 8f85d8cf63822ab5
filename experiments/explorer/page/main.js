// Puts the page together, and keeps it in step with the App.

import { fetchCatalogue } from "./api.js";
import { App } from "./app.js";
import { element, find } from "./dom.js";
import { fillInGraphPanel, setUpGraphMenu } from "./graph-panel.js";
import { fillInInspector, paintInspector } from "./inspector.js";
import { followKeyboard } from "./keyboard.js";
import { colours } from "./palette.js";
import { Pane } from "./pane.js";
import { Player } from "./player.js";
import { examples } from "./presets.js";

const mostSearches = 3;

/** Exported for the browser tests, and for the curious in the console. */
export const app = new App(await fetchCatalogue(), examples[0]);
const player = new Player(app);
/** @type {Pane[]} */
const panes = [];

// Panes are all of one size, so the first speaks for all.
const sizes = new ResizeObserver(([{ contentRect }]) => {
  app.view.camera.resize(Math.floor(contentRect.width) || 1, Math.floor(contentRect.height) || 1);
  paint();
});

function fillIn() {
  const { scene, past, future, error, busy } = app;
  while (panes.length > scene.searches.length) panes.pop()?.root.remove();
  while (panes.length < scene.searches.length) {
    const pane = new Pane(app, panes.length);
    if (panes.push(pane) === 1) sizes.observe(find(".picture", pane.root));
    find("#panes").append(pane.root);
  }
  for (const pane of panes) pane.fillIn();
  fillInGraphPanel(app);
  fillInInspector(app);
  find("#undo").toggleAttribute("disabled", past.length === 0);
  find("#redo").toggleAttribute("disabled", future.length === 0);
  find("#compare").toggleAttribute("disabled", panes.length === mostSearches);
  find("#save").toggleAttribute("disabled", app.playbacks.length === 0);
  find("#error").textContent = error && `${error[0].toUpperCase()}${error.slice(1)}`;
  paint();
  find("main").ariaBusy = String(busy);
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
  app.edit(({ searches }) => searches.push({ algorithm: algorithm ?? "astar" }));
}

function saveSuite() {
  const href = URL.createObjectURL(new Blob([app.suiteText()], { type: "application/yaml" }));
  element("a", { href, download: "explored.yaml" }).click();
  URL.revokeObjectURL(href);
}

/** @param {() => void} move */
function moveCamera(move) {
  return () => {
    move();
    app.announce("frame");
  };
}

// Controls are rebuilt only once Tab has moved on from the field that changed, and never between
// the press and the release of a click, which would then be lost.
let pressed = Promise.resolve();
document.addEventListener("pointerdown", (event) => {
  if (!(event.target instanceof HTMLElement) || !event.target.closest("button, .check")) return;
  pressed = new Promise((resolve) =>
    addEventListener("pointerup", () => resolve(), { once: true }),
  );
});
app.addEventListener(
  "change",
  coalesced((callback) => pressed.then(() => setTimeout(callback)), fillIn),
);
app.addEventListener("frame", coalesced(requestAnimationFrame.bind(window), paint));
app.addEventListener("edge", (event) => {
  fillIn();
  find(`#edge-${/** @type {CustomEvent} */ (event).detail}`).focus();
});

const { view } = app;
find("#undo").onclick = () => app.undo();
find("#redo").onclick = () => app.redo();
find("#compare").onclick = addSearch;
find("#save").onclick = saveSuite;
find("#show-help").onclick = () => /** @type {HTMLDialogElement} */ (find("#help")).showModal();
find("#zoom-in").onclick = moveCamera(() => view.camera.zoom(1.4));
find("#zoom-out").onclick = moveCamera(() => view.camera.zoom(1 / 1.4));
find("#fit").onclick = moveCamera(() => view.camera.fit(view.shape));
for (const [name, colour] of Object.entries(colours)) {
  [colour].flat().forEach((value, side) => {
    document.documentElement.style.setProperty(`--${name}${side === 1 ? "-backward" : ""}`, value);
  });
}
setUpGraphMenu(app);
followKeyboard(app, player);
app.refresh();
