import { button, dropDown, element, field, find, markBlamedField } from "./dom.js";
import { draw } from "./draw.js";
import { inScene, tablesIn } from "./estimates.js";
import { plainError } from "./notes.js";
import { innerFields, optionFields, optionsOf, ownField } from "./option-fields.js";
import { Pen } from "./pen.js";
import { followPointer } from "./pointer.js";
import { refill } from "./refill.js";
import { ruleOf } from "./rules.js";
import { tieText } from "./ties.js";
import { resultParts, stepText } from "./verdict.js";
import { searchName } from "./write-suite.js";

/** @import { App } from "./app.js" */

/** The options that stand beside the algorithm. The others are behind "More". */
const chief = ["heuristic", "weight", "reopen"];
const limits = ["max_expansions", "max_seconds"];

/** One search: its settings, its picture and its result. */
export class Pane {
  /** @param {App} app @param {number} place */
  constructor(app, place) {
    this.app = app;
    this.place = place;
    const template = /** @type {HTMLTemplateElement} */ (find("#pane"));
    this.root = find(".pane", document.importNode(template.content, true));
    this.root.ariaLabel = `Search ${place + 1}`;
    this.canvas = /** @type {HTMLCanvasElement} */ (find("canvas", this.root));
    this.pen = new Pen(this.canvas);
    followPointer(app, this.canvas, this.pen);
    const more = find(".more", this.root);
    this.canvas.onfocus = () => more.removeAttribute("open");
  }

  fillIn() {
    const { scene, results } = this.app;
    this.#fillInSettings();
    find(".name", this.root).textContent =
      scene.searches.length > 1 ? searchName(scene.searches, this.place) : "";
    const { playback, error = "" } = results.runs[this.place] ?? {};
    const typed = /** @type {Record<string, string>} */ (this.#settingsWithDefaults());
    const rule = playback?.rule ?? ruleOf(typed);
    const text = `${rule.text} ${tieText(typed)}`.trim();
    // A line should not break within a formula.
    find(".rule", this.root).textContent = text.replace(/ ([=+−≤≥]) /g, "\u00a0$1\u00a0");
    markBlamedField(this.root, error);
    const result = find(".result", this.root);
    if (playback) result.replaceChildren(...resultParts(playback));
    else if (error)
      result.replaceChildren(
        element("p", { className: "error", role: "alert" }, plainError(error)),
      );
    else result.replaceChildren();
  }

  #settingsWithDefaults() {
    const search = this.app.scene.searches[this.place];
    const options = optionsOf(this.app.catalogue.algorithms, search.algorithm);
    return { ...Object.fromEntries(options.map((one) => [one.name, one.fallback])), ...search };
  }

  #fillInSettings() {
    const { app, place, root } = this;
    const { catalogue, scene } = app;
    const search = scene.searches[place];
    const form = {
      // Only a drawing has estimates to make a table of.
      heuristics: catalogue.heuristics.filter(
        ({ name }) =>
          name !== "table" || scene.graph.kind === "drawing" || tablesIn(search).length > 0,
      ),
      change: (/** @type {Settings} */ changed) =>
        app.edit(({ searches }) => (searches[place] = changed)),
    };
    const options = optionsOf(catalogue.algorithms, search.algorithm);
    const beside = options.filter(({ name }) => chief.includes(name));
    const behind = options.filter(({ name }) => !chief.includes(name));
    const names = catalogue.algorithms.map(({ name }) => name);
    const choose = (/** @type {string} */ name) => form.change(this.#switchedTo(name));
    const summary = catalogue.algorithms[names.indexOf(String(search.algorithm))]?.summary;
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
      .map(({ name }) => `${name}: ${Object(search[name]).type ?? search[name]}`);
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
    const { busy, results, view } = this.app;
    if (results.graph.error || results.runs[this.place]) return "";
    const isAsked = results.runs.indexOf(undefined) === this.place;
    const { task = "working", share = 0 } = (isAsked && results.progress) || {};
    const done = share > 0 ? `: ${Math.floor(100 * share)}%` : "";
    if (busy) return `${task[0].toUpperCase()}${task.slice(1)}${done}…`;
    if (view.shape.count === 0) return "Click to add a node.";
    return `Right-click a node to make it the ${view.start >= 0 ? "goal" : "start"}.`;
  }

  /** Keeps those of the chief options, the tie rule and the limits that the other algorithm has too. @param {string} algorithm */
  #switchedTo(algorithm) {
    const { catalogue, scene } = this.app;
    const declared = optionsOf(catalogue.algorithms, algorithm).map(({ name }) => name);
    const kept = Object.entries(scene.searches[this.place]).filter(
      ([name]) => [...chief, "ties", ...limits].includes(name) && declared.includes(name),
    );
    return inScene({ algorithm, ...Object.fromEntries(kept) }, scene, catalogue);
  }
}
