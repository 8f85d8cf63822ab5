import { fetchGraph, fetchOutcome } from "./api.js";
import { drawingFault } from "./edits.js";
import { Playback } from "./playback.js";
import { Grid, Network } from "./shapes.js";
import { graphText, searchText } from "./write-suite.js";

/** @typedef {{text: string, shape?: Shape, reply?: GraphReply, error?: string}} LoadedGraph */
/** @typedef {{playback?: Playback, error?: string}} Run */

/**
 * What the program has said about a scene. Each answer is filed under the text of its question, so
 * none can be shown for another scene, and a search that an edit leaves alone is not run again.
 */
export class Results {
  /** @type {LoadedGraph} */
  graph = { text: "" };
  /** The query that is searched. @type {{start?: string, goal?: string}} */
  ends = {};
  /** @type {Map<string, Run>} */
  #runs = new Map();
  /** For each search; none while the graph or its query is missing. @type {string[]} */
  #questions = [];

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.catalogue = catalogue;
  }

  /** For each search, with nothing for one that is still to run. */
  get runs() {
    return this.#questions.map((question) => this.#runs.get(this.graph.text + question));
  }

  /** Forgets what is not about this scene. @param {Scene} scene */
  turnTo(scene) {
    const text = graphText(scene.graph);
    if (text !== this.graph.text) this.graph = { text, ...ownGraph(scene.graph) };
    const { shape, reply, error } = this.graph;
    // A drawing's typed estimates are not in its text.
    if (shape instanceof Network && scene.graph.kind === "drawing") shape.drawing = scene.graph;
    const chosen = (/** @type {string | undefined} */ name) =>
      shape?.isOpen(shape.number(name)) ? name : undefined;
    const start = chosen(scene.start) ?? reply?.suggested[0];
    const goal = chosen(scene.goal) ?? reply?.suggested[1];
    this.ends = { start, goal };
    const searches = start && goal && !error ? scene.searches : [];
    this.#questions = searches.map((one) => searchText({ ...scene, start, goal, searches: [one] }));
    const wanted = this.#questions.map((question) => text + question);
    this.#runs = new Map([...this.#runs].filter(([key]) => wanted.includes(key)));
  }

  /** What failed may work now, as when the program has been started again. */
  forgetErrors() {
    if (this.graph.error) this.graph = { text: "" };
    this.#runs = new Map([...this.#runs].filter(([, run]) => !run.error));
  }

  get complete() {
    return Boolean(this.graph.shape ?? this.graph.error) && this.runs.every(Boolean);
  }

  /** Asks for one thing that is missing. @param {Scene} scene the one that was turned to */
  async fetchMore({ graph }) {
    const loaded = this.graph;
    if (!loaded.shape) {
      try {
        const reply = await fetchGraph(graph, this.catalogue);
        loaded.shape = "rows" in reply ? new Grid(reply) : new Network(reply);
        loaded.reply = reply;
      } catch (error) {
        loaded.error = /** @type {Error} */ (error).message;
      }
      return;
    }
    const question = this.#questions[this.runs.indexOf(undefined)];
    /** @type {Run} */
    const run = {};
    try {
      const outcome = await fetchOutcome(graph, question, this.catalogue);
      run.playback = new Playback(outcome, loaded.shape.count);
    } catch (error) {
      run.error = /** @type {Error} */ (error).message;
    }
    this.#runs.set(loaded.text + question, run);
  }
}

/** A graph that the page can show without asking. @param {Scene["graph"]} graph */
function ownGraph(graph) {
  if (graph.kind === "drawing") return { shape: Network.of(graph), error: drawingFault(graph) };
  return graph.kind === "painting" ? { shape: new Grid(graph) } : {};
}
