import { fetchGraph, fetchOutcome, Unanswered } from "./api.js";
import { drawingFault } from "./edits.js";
import { Playback } from "./playback.js";
import { Grid } from "./grid.js";
import { Network } from "./network.js";
import { graphText, searchText } from "./write-suite.js";

/** @typedef {{error?: string, isCutOff?: boolean}} Failure */
/** @typedef {{text: string, shape?: Shape, reply?: GraphReply} & Failure} LoadedGraph */
/** @typedef {{playback?: Playback} & Failure} Run */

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
  /** The request that is out. @type {{key: string, hangUp: AbortController} | undefined} */
  #asking;
  /** What the program is doing for it. @type {Progress | undefined} */
  progress;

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
    if (this.#asking?.key === this.#nextKey) return;
    this.#asking?.hangUp.abort();
    this.progress = undefined;
  }

  /** What failed may work now, as when the program has been started again. */
  forgetErrors() {
    if (this.graph.error) this.graph = { text: "" };
    this.#runs = new Map([...this.#runs].filter(([, run]) => !run.error));
  }

  /** Whether anything failed only because the program was out of reach. */
  get isCutOff() {
    return [this.graph, ...this.#runs.values()].some((one) => one.isCutOff);
  }

  /** Replaces those errors by why the program is out of reach now. @param {string} why */
  explainCutOff(why) {
    for (const one of [this.graph, ...this.#runs.values()]) if (one.isCutOff) one.error = why;
  }

  get #nextQuestion() {
    return this.graph.shape ? this.#questions[this.runs.indexOf(undefined)] : "";
  }

  get #nextKey() {
    return this.graph.text + this.#nextQuestion;
  }

  get complete() {
    return Boolean(this.graph.shape ?? this.graph.error) && this.runs.every(Boolean);
  }

  /** The outcomes of this scene, whatever is turned to next; nothing for a search that fails.
   * @param {Scene} scene the one that was turned to */
  fetchAll({ graph }) {
    return Promise.all(
      this.#questions.map((one) => fetchOutcome(graph, one, this.catalogue).catch(() => undefined)),
    );
  }

  /** Asks for one thing that is missing, until it comes or the scene no longer needs it.
   * @param {Scene} scene the one that was turned to @param {() => void} onProgress */
  async fetchMore({ graph }, onProgress) {
    const [loaded, key, hangUp] = [this.graph, this.#nextKey, new AbortController()];
    const { signal } = hangUp;
    const report = (/** @type {Progress} */ progress) => {
      this.progress = progress;
      onProgress();
    };
    this.#asking = { key, hangUp };
    try {
      if (loaded.shape) {
        const following = { signal, report };
        const outcome = await fetchOutcome(graph, this.#nextQuestion, this.catalogue, following);
        this.#runs.set(key, { playback: new Playback(outcome, loaded.shape.count) });
      } else {
        const reply = await fetchGraph(graph, this.catalogue, { signal });
        loaded.shape = "rows" in reply ? new Grid(reply) : new Network(reply);
        loaded.reply = reply;
      }
    } catch (failure) {
      if (signal.aborted) return;
      const error = /** @type {Error} */ (failure).message;
      const isCutOff = failure instanceof Unanswered;
      if (loaded.shape) this.#runs.set(key, { error, isCutOff });
      else Object.assign(loaded, { error, isCutOff });
    } finally {
      this.#asking = this.progress = undefined;
    }
  }
}

/** A graph that the page can show without asking. @param {Scene["graph"]} graph */
function ownGraph(graph) {
  if (graph.kind === "drawing") return { shape: Network.of(graph), error: drawingFault(graph) };
  return graph.kind === "painting" ? { shape: new Grid(graph) } : {};
}
