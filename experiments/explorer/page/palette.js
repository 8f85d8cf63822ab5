// The canvas's colours, which people with the common colour blindnesses can tell apart too.

import { closed, dropped, focalBit, fresh, open } from "./playback.js";

export const colours = {
  paper: "#ffffff",
  ink: "#1c2128",
  faint: "#57606a",
  line: "#c3cad3",
  wall: "#3d4650",
  ground: "#f3f5f7",
  dear: "#b08d57",
  water: "#dcebe9",
  path: "#00875f",
  formerPath: "#8fd0b8",
  flaw: "#c0187a",
  selection: "#f5c400",
  open: ["#0b6fb8", "#cc5500"],
  closed: ["#b4d6f0", "#f8d2ac"],
  both: "#b9a3dc",
  focal: "#e69f00",
  dropped: "#d3cec4",
  error: "#c62828",
};

/** By estimate over true distance, up to each `end`, as in the report's figure `errors`. */
export const errorBands = [
  { end: 0.25, colour: "#2b6cb0" },
  { end: 0.5, colour: "#4f93cc" },
  { end: 0.75, colour: "#7db5de" },
  { end: 0.9, colour: "#a9d0ea" },
  { end: 1, colour: "#d3e8f5" },
  { end: 1.1, colour: "#fdd9a0" },
  { end: 1.25, colour: "#fdb264" },
  { end: 1.5, colour: "#f5863a" },
  { end: 2, colour: "#dc5a1c" },
  { end: Infinity, colour: "#a83a0c" },
];

const darkFills = [...colours.open, ...[0, 8, 9].map((band) => errorBands[band].colour)];

export const font = "system-ui, sans-serif";

/** The fill of a node, for each of Playback's `looks`. @param {string} untouched */
export function fills(untouched) {
  return Array.from({ length: 2 * focalBit }, (_, look) => {
    if (look & focalBit) return colours.focal;
    const states = [look & 3, look >> 2];
    if (!states.includes(fresh)) return colours.both;
    const side = states[0] === fresh ? 1 : 0;
    if (states[side] === open) return colours.open[side];
    if (states[side] === dropped) return colours.dropped;
    return states[side] === closed ? colours.closed[side] : untouched;
  });
}

/** Thin lines and tiny cells need more colour than a disc to look the same. @param {string} fill */
export function stronger(fill) {
  return ["#6fb1e2", "#f0a765"][colours.closed.indexOf(fill)] ?? fill;
}

/** @param {string} untouched */
export function strongPixels(untouched) {
  return Uint32Array.from(fills(untouched).map(stronger), pixel);
}

/** The colour of text on a fill. @param {string} fill */
export function inkOn(fill) {
  return darkFills.includes(fill) ? colours.paper : colours.ink;
}

/** "#rrggbb" as one word of an ImageData. @param {string} colour */
export function pixel(colour) {
  const bytes = [1, 3, 5].map((place) => parseInt(colour.slice(place, place + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
}
