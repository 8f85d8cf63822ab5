import { button, dropDown, field, find, refill } from "./dom.js";
import { draw } from "./draw.js";
import { innerFields, optionFields, optionsOf, ownField } from "./option-fields.js";
import { Pen } from "./pen.js";
import { followPointer } from "./pointer.js";
import { resultParts, stepText } from "./verdict.js";

/** @import { App } from "./app.js" */

/** The options that stand beside the algorithm. The others are behind "More". */
const chief = ["heuristic", "weight", "reopen"];

/** One search: its settings, its picture and its result. */
export class Pane {
  /** @type {Scene | undefined} */
  #filledFrom;

  /** @param {App} app @param {number} place */
  constructor(app, place) {
    this.app = app;
    this.place = place;
    const template = /** @type {HTMLTemplateElement} */ (find("#pane"));
    this.root = find(".pane", document.importNode(template.content, true));
    this.root.ariaLabel = `Search ${place + 1}`;
    this.canvas = /** @type {HTMLCanvasElement} */ (find("canvas", this.root));
    this.pen = new Pen(this.canvas);
    followPointer(app, this.canvas);
    const more = find(".more", this.root);
    this.canvas.onfocus = () => more.removeAttribute("open");
    more.addEventListener("keydown", ({ key }) => key === "Escape" && this.canvas.focus());
  }

  fillIn() {
    const { scene, playbacks, busy } = this.app;
    // Results that arrive must not close a menu that is open.
    if (scene !== this.#filledFrom) this.#fillInSettings();
    this.#filledFrom = scene;
    const outcome = playbacks[this.place]?.outcome;
    // The last result stays, dimmed, until the next arrives, so that nothing jumps.
    if (outcome || !busy)
      find(".result", this.root).replaceChildren(...(outcome ? resultParts(outcome) : []));
  }

  #fillInSettings() {
    const { app, place, root } = this;
    const { catalogue, scene } = app;
    const search = scene.searches[place];
    const form = {
      // Only a drawing has estimates to make a table of.
      heuristics: catalogue.heuristics.filter(
        ({ name }) => name !== "table" || scene.graph.kind === "drawing",
      ),
      change: (/** @type {Settings} */ changed) =>
        app.edit(({ searches }) => (searches[place] = changed)),
    };
    const options = optionsOf(catalogue.algorithms, search.algorithm);
    const beside = options.filter(({ name }) => chief.includes(name));
    const behind = options.filter(({ name }) => !chief.includes(name));
    const names = catalogue.algorithms.map(({ name }) => name);
    const choose = (/** @type {string} */ name) => form.change(this.#switchedTo(name));
    const summary = catalogue.algorithms[names.indexOf(String(search.algorithm))].summary;
    refill(find(".chief", root), [
      field("algorithm", dropDown(names, String(search.algorithm), choose), summary),
      ...beside.flatMap((option) => ownField(option, search, form)),
    ]);
    refill(find(".more .fields", root), [
      ...beside.flatMap((option) => innerFields(option, search, form)),
      ...optionFields(behind, search, form),
    ]);
    const changed = behind
      .filter(({ name }) => name in search)
      .map(({ name }) => `${name}: ${search[name]}`);
    find(".more summary", root).textContent = changed.join(", ") || "More";

    const close = () => app.edit(({ searches }) => searches.splice(place, 1));
    refill(
      find(".close", root),
      scene.searches.length > 1 ? [button("×", close, "Close this search")] : [],
    );
  }

  paint() {
    const { view, playbacks } = this.app;
    const playback = playbacks[this.place];
    draw(this.pen, view, playback);
    find(".step", this.root).textContent = playback
      ? stepText(playback, view.shape)
      : this.#waitingText();
  }

  #waitingText() {
    const { busy, error, scene, view } = this.app;
    if (busy) return "Working…";
    if (error) return "";
    if (view.shape.count === 0) return "Click to add a node.";
    return `Right-click a node to make it the ${scene.start ? "goal" : "start"}.`;
  }

  /** Keeps those of the chief options that the other algorithm has too. @param {string} algorithm */
  #switchedTo(algorithm) {
    const { catalogue, scene } = this.app;
    const declared = optionsOf(catalogue.algorithms, algorithm).map(({ name }) => name);
    const kept = Object.entries(scene.searches[this.place]).filter(
      ([name]) => chief.includes(name) && declared.includes(name),
    );
    return { algorithm, ...Object.fromEntries(kept) };
  }
}
