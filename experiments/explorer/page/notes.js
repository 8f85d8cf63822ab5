// The notes and errors that the command line prints, in words that need no manual.

import { numberText, sentence } from "./dom.js";

/** @param {string} type @param {string} scale */
function distanceText(type, scale) {
  const distance = type === "euclidean" ? "straight-line" : type;
  const factor = numberText(Number(scale));
  return `the ${distance} distance${factor === "1" ? "" : ` × ${factor}`}`;
}

/** @type {[RegExp, (...parts: string[]) => string][]} */
const rewordings = [
  [
    /^(\w+) scale (\S+), the largest that is safe$/,
    (type, scale) => `h is ${distanceText(type, scale)}; any more might overestimate.`,
  ],
  [
    /^(\w+) scale (\S+), the largest that is safe; .* but arc (.*) holds it down$/,
    (type, scale, arc) =>
      `h is only ${distanceText(type, scale)}, because the edge ${arc} is so cheap for its length.`,
  ],
  [
    /^\w+ scale (\S+) is above (\S+), /,
    (scale, safe) =>
      `With scale ${scale}, h might overestimate; up to ${numberText(Number(safe))} it cannot.`,
  ],
  [
    /^'(.*)' has no effect here: it is for '(\w+): (.*)'$/,
    (option, other, value) => `“${option}” is not used: it counts only when ${other} is ${value}.`,
  ],
  [
    /^the graph has no coordinates/,
    () => "This graph has no coordinates to measure, so h is 0. Try the heuristic “landmarks”.",
  ],
];

/** @param {string} note */
export function plainNote(note) {
  for (const [pattern, reword] of rewordings) {
    const found = note.match(pattern);
    if (found) return reword(...found.slice(1));
  }
  return plainError(note);
}

/** Advice on keys that the page has no field for, and what it can offer instead.
 * @type {[RegExp, string][]} */
const advice = [
  [/keep it off this one with 'graphs', or use/, "choose"],
  [/, or accept this with 'round: true'/, ""],
  [/add edges, or ask for queries with .*/, "change its options, or its seed"],
  [/list the queries with 'pairs'/, "make it larger, or more open"],
  [
    /there is no table for target ('.*')/,
    "this search's own table is not for the goal $1; choose its heuristic again",
  ],
  [/'(\w+): ([\w-]+)'/g, "$1 “$2”"],
];

/** @param {string} message */
export function plainError(message) {
  return sentence(advice.reduce((text, [yaml, plain]) => text.replace(yaml, plain), message));
}
