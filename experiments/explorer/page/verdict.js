// Puts a search's present step and its verified result into words.

import { counted, element, numberText } from "./dom.js";
import { plainNote } from "./notes.js";
import { labelParts } from "./playback.js";

/** @import { Playback } from "./playback.js" */

/** The first and last few. @param {string[]} items */
function shortList(items, separator = ", ") {
  return (items.length > 8 ? [...items.slice(0, 4), "…", ...items.slice(-3)] : items).join(
    separator,
  );
}

/** @param {Outcome} outcome */
function ending({ complete, status, limit }) {
  if (!complete) return "The rest is too long to replay.";
  if (status === "limit") return `Stopped at ${limit}.`;
  return status === "unreachable" ? "There is no path." : "Done.";
}

/** @param {Playback} playback @param {Shape} shape */
function expansionText({ current, step, rule, iteration }, shape) {
  if (!current) return "";
  const { node, side, again, label, shared } = current;
  const how = (again ? " again" : "") + (side === 1 ? " backward" : "");
  const setting = [
    ...(rule.stacks ? [`iteration ${numberText(iteration)}`] : []),
    ...labelParts(shared),
  ];
  return (
    `${[`Step ${numberText(step)}`, ...setting].join(", ")}: ` +
    `expands ${shape.name(node)}${how} with ${labelParts(label).join(" ")}.`
  );
}

/** @param {Playback} playback @param {Shape} shape */
export function stepText(playback, shape) {
  const { meeting, justDropped, solutions, finished, rule, outcome } = playback;
  if (!playback.current && !finished) return "Ready to start.";
  const sentences = [expansionText(playback, shape) || "There is nothing to expand."];
  if (justDropped.length > 0)
    sentences.push(
      `${rule.drops ?? "Drops"} ${shortList(
        justDropped.map((node) => shape.name(node)),
        "; ",
      )}.`,
    );
  if (meeting)
    sentences.push(`Best meeting: ${shape.name(meeting.node)}, ${numberText(meeting.cost)}.`);
  for (const { cost, bound } of solutions.slice(-1))
    sentences.push(`Path: ${numberText(cost)}, ${boundText(bound)}.`);
  if (finished) sentences.push(ending(outcome));
  return sentences.join(" ");
}

/** Rounded up, so that it stays true. @param {number | null} bound */
function boundText(bound) {
  if (bound === null) return "with no promise";
  return bound === 1 ? "the best" : `at most ${Math.ceil(bound * 100 - 1e-9) / 100} × the best`;
}

/** @param {Outcome} outcome */
function explanation({ status, optimum, promise, fault, limit }) {
  switch (status) {
    case "optimal":
      return "Boost.Graph finds nothing cheaper.";
    case "suboptimal":
      return `The best costs ${numberText(Number(optimum))}; this ${promise.replace(/^at most/, "promises at most")}.`;
    case "unreachable":
      return "There is no path, and Boost.Graph agrees.";
    case "limit":
      return `Stopped at ${limit}.`;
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

/** How a search that goes in rounds got there. @param {Playback} playback */
function roundsText({ rule, bounds, outcome }) {
  const costs = [...new Set(outcome.solutions.map(({ cost }) => cost))];
  if (costs.length > 0)
    return `${counted(costs.length, "path")}: ${shortList(costs.map(numberText), " → ")}. `;
  if (!rule.stacks) return "";
  const some = outcome.complete ? "" : "At least ";
  // A bound may be a mere hair below the next.
  const texts = [...new Set(bounds)]
    .map(numberText)
    .map((text, place, all) => (text === all[place + 1] ? `just under ${text}` : text));
  return `${some}${counted(bounds.length, "iteration")}, with ${rule.bounds ?? "bounds"} ${shortList(texts)}. `;
}

/** @param {Playback} playback */
export function resultParts(playback) {
  const { outcome } = playback;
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
      element("span", { className: "rounds" }, roundsText(playback)),
      ...flaws.map((side) => element("span", { className: "flaw" }, `${flawText(side)} `)),
      ...notes.map((note) => element("span", { className: "note" }, `${plainNote(note)} `)),
    ),
  ];
}
