import { fetchCatalogue } from "./api.js";
import { Camera } from "./camera.js";
import { Results } from "./results.js";
import { drawnSpacing, Network } from "./network.js";
import { Timeline } from "./timeline.js";
import { suiteText } from "./write-suite.js";

/** @import { Grid } from "./grid.js" */
/** @import { Shelf, Work } from "./work.js" */

const nothing = Network.of({ kind: "drawing", nodes: [], edges: [] });

/**
 * The page's state: the document on show, the results for it, and the view of both. It announces
 * "change" when controls need filling in again, and "frame" when only the pictures do.
 */
export class App extends EventTarget {
  step = 0;
  /** Why the last action was refused, or what it left out. */
  notice = "";
  /** Whether dragging on a grid paints it, with what cost (none for walls), and whether a new edge
   * leads one way. */
  tools = { paints: true, cost: "", oneWay: false };
  /** @type {View} */
  view = {
    shape: nothing,
    camera: new Camera(),
    start: -1,
    goal: -1,
    selected: -1,
    selectedEdge: -1,
    connecting: -1,
    showsErrors: false,
  };
  /** The corners of the graph that the camera was last fitted to; empty if it must be fitted. */
  #fitted = "";
  /** A drawing's nodes keep their size while it is edited. */
  #spacing = drawnSpacing;
  #staysAtEnd = false;
  #isFetching = false;
  #isReconnecting = false;
  #amendments = 0;

  /** @param {Catalogue} catalogue @param {Shelf} shelf @param {Work} work */
  constructor(catalogue, shelf, work) {
    super();
    this.catalogue = catalogue;
    this.shelf = shelf;
    this.work = work;
    this.results = new Results(catalogue);
  }

  get scene() {
    return this.work.scene;
  }

  get busy() {
    return this.#isFetching || this.#amendments > 0;
  }

  /** One for each search, or nothing for one that has failed or is still to run. */
  get playbacks() {
    return this.results.runs.map((run) => run?.playback);
  }

  get timeline() {
    return new Timeline(this.playbacks.map((playback) => playback?.steps ?? 0));
  }

  /** @param {"change" | "frame"} what */
  announce(what) {
    this.dispatchEvent(new Event(what));
  }

  /** @param {string} notice */
  tell(notice) {
    this.notice = notice;
    this.announce("change");
  }

  /** @param {Work} work */
  show(work) {
    const { graph } = work.scene;
    const edges = graph.kind === "drawing" ? graph.edges : [];
    const oneWay = edges.length > 0 && edges.every((edge) => edge.oneWay);
    this.work = work;
    this.tools = { paints: graph.kind === "painting", cost: "", oneWay };
    if (graph.kind === "drawing") this.#spacing = Network.of(graph).spacingOr(drawnSpacing);
    this.#fitted = "";
    this.#staysAtEnd = false;
    this.select(-1);
    this.refresh();
  }

  /** Changes a copy of the scene. What `change` throws is shown, and nothing changes.
   * @param {(scene: Scene) => void} change */
  edit(change) {
    const scene = structuredClone(this.scene);
    try {
      change(scene);
    } catch (error) {
      this.tell(/** @type {Error} */ (error).message);
      return;
    }
    if (this.work.replace(scene)) this.#keep();
  }

  /** Finishes the edit that was just made, once a reply that it needs has come.
   * @param {Promise<(scene: Scene) => void>} coming */
  async amend(coming) {
    const { work } = this;
    const since = work.past.length;
    this.#amendments++;
    work.amend(since, await coming);
    this.#amendments--;
    if (this.shelf.works.includes(work)) this.shelf.keep(work);
    this.refresh();
  }

  undo() {
    if (this.work.undo()) this.#keep();
  }

  redo() {
    if (this.work.redo()) this.#keep();
  }

  /** A node, or else an edge. @param {number} node */
  select(node, edge = -1) {
    Object.assign(this.view, { selected: node, selectedEdge: edge, connecting: -1 });
    this.tell("");
  }

  /** @param {End} end @param {number} node */
  setEnd(end, node) {
    const { shape } = this.view;
    if (node < 0) return;
    if (!shape.isOpen(node)) return this.tell(`the ${end} cannot stand on a wall`);
    this.edit((scene) => Object.assign(scene, this.#ends(), { [end]: shape.name(node) }));
  }

  /** Makes the scene's graph a grid that was painted on. @param {Grid} grid */
  keepPainted(grid) {
    this.edit((scene) => {
      const painting = grid.painting();
      if (scene.graph.kind === "painting" && scene.graph.seed) painting.seed = scene.graph.seed;
      Object.assign(scene, this.#ends(), { graph: painting });
    });
  }

  /** @param {number} step */
  seek(step) {
    this.#moveTo(step);
    this.#staysAtEnd = this.step > 0 && this.step === this.timeline.steps;
    this.announce("frame");
  }

  suiteText() {
    return suiteText({ ...this.scene, ...this.#ends() });
  }

  /** Brings the view and the searches up to date. One request is out at a time, and it is dropped
   * as soon as an edit has made it useless. */
  async refresh() {
    this.shelf.place = { name: this.work.name, launch: this.catalogue.launch };
    this.notice = "";
    this.step = 0;
    this.results.forgetErrors();
    this.updateView();
    if (this.#isFetching) return;
    this.#isFetching = true;
    while (!this.results.complete) {
      await this.results.fetchMore(this.scene, () => this.announce("frame"));
      this.updateView();
    }
    this.#isFetching = false;
    if (this.results.isCutOff && !this.#isReconnecting) this.#reconnect();
  }

  /** Waits for the program to come back. It may have been started anew, with another suite. */
  async #reconnect() {
    this.#isReconnecting = true;
    await new Promise((wake) => setTimeout(wake, 500));
    const tell = (/** @type {string} */ why) => {
      this.results.explainCutOff(why);
      this.announce("change");
    };
    Object.assign(this.catalogue, await fetchCatalogue(tell));
    this.#isReconnecting = false;
    this.refresh();
  }

  /** Makes the view that of the scene, as far as the results are in. */
  updateView() {
    const { view, results, scene } = this;
    results.turnTo(scene);
    const shape = results.graph.shape ?? nothing;
    if (scene.graph.kind === "drawing") shape.spacing = this.#spacing;
    if (shape.count !== view.shape.count) view.selected = view.connecting = -1;
    if (shape.edgeCount !== view.shape.edgeCount) view.selectedEdge = -1;
    if (shape !== nothing && (shape !== view.shape || !this.#fitted)) this.#fitIfNew(shape);
    const [start, goal] = [results.ends.start, results.ends.goal].map((end) => shape.number(end));
    const moved = [start, goal].filter((end) => end >= 0 && ![view.start, view.goal].includes(end));
    if (shape === view.shape && moved.some((end) => !view.camera.sees(shape.position(end))))
      view.camera.takeIn([start, goal].filter((end) => end >= 0).map((end) => shape.position(end)));
    Object.assign(view, { shape, start, goal });
    this.#moveTo(this.#staysAtEnd ? Infinity : this.step);
    this.announce("change");
  }

  /** A drawing stays where it is while it grows. @param {Shape} shape */
  #fitIfNew(shape) {
    const corners = this.scene.graph.kind === "drawing" ? "any" : JSON.stringify(shape.bounds());
    if (corners !== this.#fitted) this.view.camera.fit(shape);
    this.#fitted = corners;
  }

  /** @param {number} step */
  #moveTo(step) {
    this.step = Math.min(Math.max(step, 0), this.timeline.steps);
    for (const playback of this.playbacks) playback?.seek(this.step);
  }

  /** The ends on show, where the graph has suggested them. */
  #ends() {
    return this.results.graph.reply ? this.results.ends : {};
  }

  #keep() {
    this.shelf.keep(this.work);
    this.refresh();
  }
}
