// The notes that the command line prints, in words that need no manual.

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
  return sentence(note);
}
