// Asks the program. Every search runs there; the page only replays what it is told.

import { listedGraph } from "./read-suite.js";
import { forgetGivenToken, keepToken, token } from "./token.js";
import { graphText } from "./write-suite.js";

/** An abort hangs up, which stops the program's work.
 * @typedef {{signal?: AbortSignal, report?: (progress: Progress) => void}} Following */

const mostBytes = 4 << 20;

/** The program is out of reach, or does not know this page. Asking again may work. */
export class Unanswered extends Error {}

/** @returns {never} */
function noAnswer() {
  throw new Unanswered(
    "pathlab does not answer; is 'pathlab explore' still running? Save still works",
  );
}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader() ?? noAnswer();
  for (let line = ""; ;) {
    const { value } = await reader.read().catch(noAnswer);
    if (value === undefined) return;
    const [first, ...others] = value.split("\n");
    line += first;
    for (const next of others) {
      yield line;
      line = next;
    }
  }
}

/** @param {string} path @param {Blob} [body] @param {AbortSignal} [signal] */
async function send(path, body, signal) {
  if (body && body.size > mostBytes)
    throw new Error("the explorer takes a drawing or a file of at most 4 MiB");
  const headers = { Authorization: `token ${token()}`, "Content-Type": "application/yaml" };
  const method = body ? "POST" : "GET";
  const response = await fetch(path, { method, headers, body, signal }).catch(noAnswer);
  if (response.ok) return response;
  const message = await response.text().catch(noAnswer);
  if (response.status !== 403) throw new Error(message);
  forgetGivenToken();
  throw new Unanswered(message);
}

/** The reply has lines on the progress, and then one with the answer or the error.
 * @param {string} path @param {Scene["graph"]} graph @param {string} rest
 * @param {Catalogue} catalogue @param {Following} following */
async function askAbout(path, graph, rest, { graphs }, { signal, report }) {
  if (graph.kind === "listed") {
    const index = graphs.findIndex(({ entry }) => listedGraph(entry).entry === graph.entry);
    if (index < 0)
      throw new Error("this graph is from another suite; start 'pathlab explore' with that suite");
    path += `?graph=${index}`;
  }
  const body = new Blob([graph.kind === "listed" ? "" : graphText(graph), rest]);
  for await (const line of linesOf(await send(path, body, signal))) {
    const reply = JSON.parse(line);
    if (reply.error) throw new Error(reply.error);
    if (!reply.task) return reply;
    report?.(reply);
  }
  noAnswer();
}

/** Asks until the program answers. @param {(message: string) => void} tell why it has not
 * @returns {Promise<Catalogue>} */
export async function fetchCatalogue(tell) {
  for (;;) {
    try {
      const catalogue = await (await send("api/catalogue")).json();
      keepToken();
      return catalogue;
    } catch (error) {
      tell(/** @type {Error} */ (error).message);
      await new Promise((wake) => setTimeout(wake, 1000));
    }
  }
}

/** @param {File} file @returns {Promise<Tree>} */
export async function parseFile(file) {
  return (await send(`api/parse?name=${encodeURIComponent(file.name)}`, file)).json();
}

/** @param {File} file an image @returns {Promise<PaintedGrid & {suggested: Pair}>} */
export async function readPicture(file) {
  return (await send(`api/picture?name=${encodeURIComponent(file.name)}`, file)).json();
}

/** @param {Scene["graph"]} graph @param {Catalogue} catalogue @param {Following} following
 * @returns {Promise<GraphReply>} */
export function fetchGraph(graph, catalogue, following) {
  return askAbout("api/graph", graph, "", catalogue, following);
}

/** @param {Scene["graph"]} graph @param {string} search a query and one algorithm
 * @param {Catalogue} catalogue @param {Following} following @returns {Promise<Outcome>} */
export async function fetchOutcome(graph, search, catalogue, following = {}) {
  /** @type {Outcome[]} */
  const [outcome] = await askAbout("api/search", graph, search, catalogue, following);
  // JSON has no infinity.
  const meant = (/** @type {number} */ h) => (h >= outcome.no_path ? Infinity : h);
  return { ...outcome, estimates: outcome.estimates.map((side) => side.map(meant)) };
}
