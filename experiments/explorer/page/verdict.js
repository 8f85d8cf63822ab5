// Puts a search's present step and its verified result into words.

import { counted, element, numberText } from "./dom.js";
import { labelParts } from "./playback.js";

/** @import { Playback } from "./playback.js" */

/** @param {Playback} playback @param {Shape} shape */
export function stepText(playback, shape) {
  const { current, meeting, step, finished, outcome } = playback;
  if (!current) return finished ? "There is nothing to expand." : "Ready to start.";
  const { node, side, again } = current;
  const how = (again ? " again" : "") + (side === 1 ? " backward" : "");
  const sentences = [
    `Step ${numberText(step)}: expands ${shape.name(node)}${how} with ${labelParts(playback.label(node, side)).join(" ")}.`,
  ];
  if (meeting)
    sentences.push(`Best meeting: ${shape.name(meeting.node)}, ${numberText(meeting.cost)}.`);
  if (finished) sentences.push(outcome.complete ? "Done." : "The rest is too long to replay.");
  return sentences.join(" ");
}

/** @param {Outcome} outcome */
function explanation({ status, optimum, promise, fault }) {
  switch (status) {
    case "optimal":
      return "Boost.Graph finds nothing cheaper.";
    case "suboptimal":
      return `The best costs ${numberText(Number(optimum))}; this ${promise.replace(/^at most/, "promises at most")}.`;
    case "unreachable":
      return "There is no path, and Boost.Graph agrees.";
    case "limit":
      return "Stopped at its limit of expansions or time.";
    default:
      return `The verifier says: ${fault}.`;
  }
}

/** @param {Flaws} flaws */
function flawText({ side, nodes, arcs, node_count, arc_count }) {
  const found = [
    ...(node_count > 0 ? [counted(node_count, "inadmissible node")] : []),
    ...(arc_count > 0 ? [counted(arc_count, "inconsistent arc")] : []),
  ];
  const some = nodes.length < node_count || arcs.length < arc_count ? "; a sample is marked" : "";
  return `${side === 1 ? "Backward h" : "h"} has ${found.join(" and ")}${some}.`;
}

/** @param {Outcome} outcome */
export function resultParts(outcome) {
  const { status, cost, counts, flaws, notes } = outcome;
  /** @param {string} name @param {string | number | null} value */
  const figure = (name, value) =>
    element(
      "div",
      {},
      element("dt", {}, name.replace("_", " ")),
      element(
        "dd",
        { title: String(value ?? "") },
        value === null ? "–" : numberText(Number(value)),
      ),
    );
  const names = ["expanded", "necessary", "reexpanded", "generated", "peak_open"];
  return [
    element("dl", {}, figure("cost", cost), ...names.map((name) => figure(name, counts[name]))),
    element(
      "p",
      { className: "verdict" },
      element("strong", { className: `status ${status}` }, status),
      ` ${explanation(outcome)} `,
      ...flaws.map((side) => element("span", { className: "flaw" }, `${flawText(side)} `)),
      ...notes.map((note) => element("span", { className: "note" }, `Note: ${note}. `)),
    ),
  ];
}
