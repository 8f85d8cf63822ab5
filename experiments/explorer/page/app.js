import { fetchGraph, fetchOutcomes } from "./api.js";
import { Camera } from "./camera.js";
import { Playback } from "./playback.js";
import { Grid, Network } from "./shapes.js";
import { graphText, searchText } from "./suite.js";

/**
 * The page's state. It announces "change" when controls need filling in again, and "frame" when
 * only the pictures do.
 */
export class App extends EventTarget {
  /** @type {Scene[]} */ past = [];
  /** @type {Scene[]} */ future = [];
  /** One for each search, or none while they are being run. @type {Playback[]} */
  playbacks = [];
  step = 0;
  error = "";
  busy = false;
  /** Whether dragging on a grid paints it, or pans. */
  paints = true;
  /** @type {View} */
  view = {
    shape: Network.of({ kind: "drawing", directed: false, nodes: [], edges: [] }),
    camera: new Camera(),
    start: -1,
    goal: -1,
    selected: -1,
  };
  /** The graph that `view` has, as text. */
  #shown = "";
  #needsFit = true;
  #staysAtEnd = false;

  /** @param {Catalogue} catalogue @param {Scene} scene */
  constructor(catalogue, scene) {
    super();
    this.catalogue = catalogue;
    this.scene = scene;
  }

  get steps() {
    return Math.max(0, ...this.playbacks.map((playback) => playback.steps));
  }

  /** @param {"change" | "frame"} what */
  announce(what) {
    this.dispatchEvent(new Event(what));
  }

  /** Changes a copy of the scene. What `change` throws is shown, and nothing changes.
   * @param {(scene: Scene) => void} change */
  edit(change) {
    const scene = structuredClone(this.scene);
    try {
      change(scene);
    } catch (error) {
      this.error = /** @type {Error} */ (error).message;
      this.announce("change");
      return;
    }
    if (JSON.stringify(scene) === JSON.stringify(this.scene)) return;
    this.future = [];
    this.#go(scene, this.past);
  }

  undo() {
    const scene = this.past.pop();
    if (scene) this.#go(scene, this.future);
  }

  redo() {
    const scene = this.future.pop();
    if (scene) this.#go(scene, this.past);
  }

  /** @param {number} node */
  select(node) {
    this.view.selected = node;
    this.announce("change");
  }

  /** @param {"start" | "goal"} end @param {number} node */
  setEnd(end, node) {
    if (node >= 0) this.edit((scene) => (scene[end] = this.view.shape.name(node)));
  }

  /** Makes the scene's graph the grid that was just painted on. @param {Grid} grid */
  keepPainted(grid) {
    this.edit((scene) => (scene.graph = grid.painting()));
  }

  /** @param {number} step */
  seek(step) {
    this.step = Math.min(Math.max(step, 0), this.steps);
    this.#staysAtEnd = this.step > 0 && this.step === this.steps;
    for (const playback of this.playbacks) playback.seek(this.step);
    this.announce("frame");
  }

  /** Brings the view and the searches up to date. One request is out at a time, so that quick
   * edits do not queue up searches that nobody will see. */
  async refresh() {
    const { graph } = this.scene;
    if (graph.kind === "drawing") this.#show(Network.of(graph), graphText(graph));
    if (graph.kind === "painting") this.#show(new Grid(graph), graphText(graph));
    Object.assign(this, { playbacks: [], step: 0, error: "" });
    const wasBusy = this.busy;
    this.busy = true;
    this.announce("change");
    if (wasBusy) return;
    for (let asked; asked !== this.scene;) {
      asked = this.scene;
      try {
        await this.#run(asked);
      } catch (error) {
        if (asked === this.scene) this.error = /** @type {Error} */ (error).message;
      }
    }
    this.busy = false;
    if (this.playbacks.length > 0) this.seek(this.#staysAtEnd ? Infinity : 0);
    this.announce("change");
  }

  suiteText() {
    return graphText(this.scene.graph) + searchText(this.scene);
  }

  /** @param {Scene} scene @param {Scene[]} history where the present scene goes */
  #go(scene, history) {
    if (scene.title !== this.scene.title) {
      this.#needsFit = true;
      this.#staysAtEnd = false;
      this.paints = scene.graph.kind === "painting";
    }
    history.push(this.scene);
    this.scene = scene;
    this.refresh();
  }

  /** @param {Shape} shape @param {string} text */
  #show(shape, text) {
    const { view, scene } = this;
    if (this.#needsFit) view.camera.fit(shape);
    if (this.#needsFit || shape.count < view.shape.count) view.selected = -1;
    Object.assign(view, {
      shape,
      start: shape.number(scene.start),
      goal: shape.number(scene.goal),
    });
    this.#shown = text;
    this.#needsFit = false;
  }

  /** @param {Scene} scene */
  async #run(scene) {
    const { graph } = scene;
    if (graph.kind === "generated" || graph.kind === "listed") {
      let { shape } = this.view;
      if (graphText(graph) !== this.#shown || !scene.start) {
        const reply = await fetchGraph(graph);
        if (scene !== this.scene) return;
        shape = "rows" in reply ? new Grid(reply) : new Network(reply);
        scene.start ??= reply.start;
        scene.goal ??= reply.goal;
        this.#needsFit = true;
      }
      this.#show(shape, graphText(graph));
      this.announce("change");
    }
    if (!scene.start || !scene.goal) return;
    const outcomes = await fetchOutcomes(scene);
    if (scene !== this.scene) return;
    this.playbacks = outcomes.map((outcome) => new Playback(outcome, this.view.shape.count));
  }
}
