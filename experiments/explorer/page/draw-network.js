// Draws nodes and edges one by one.

import { along } from "./courses.js";
import { errorFill } from "./errors.js";
import { colours, fills, inkOn } from "./palette.js";
import { fresh } from "./playback.js";

/** @import { Camera } from "./camera.js" */
/** @import { Courses } from "./courses.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Network } from "./network.js" */

const nodeFills = fills(colours.paper);
const mostStrokes = 4000;
/** From this size on, nodes have their names and numbers. */
export const readableRadius = 10;

/** In pixels. @param {Shape} shape @param {Camera} camera */
export function nodeRadius(shape, camera) {
  const edge = shape.spacing * camera.scale;
  // A small graph stays readable in a small pane.
  const least = shape.count <= 40 && edge >= 45 ? readableRadius : 1.5;
  return Math.min(18, Math.max(least, edge / 6));
}

/** @param {string} name @param {number} radius */
function nameSize(name, radius) {
  return Math.min(radius + 2, name.length > 2 ? 11 : 14);
}

/** Other names are written beside their nodes. @param {string} name @param {number} radius */
export function fitsInNode(name, radius) {
  return name.length * nameSize(name, radius) * 0.66 <= 2 * radius + 2;
}

/** The nodes and edges in view, or undefined if they are too many to draw one by one.
 * @param {Network} network @param {Camera} camera */
export function partInView({ x, y, from, to, firstCopy }, camera) {
  const [low, high] = camera.window(40);
  /** @type {{nodes: number[], edges: number[]}} */
  const part = { nodes: [], edges: [] };
  // A bit for each side of the window that a node lies beyond.
  const beyond = new Uint8Array(firstCopy);
  for (let node = 0; node < firstCopy; node++) {
    beyond[node] =
      +(x[node] < low.x) |
      (+(x[node] > high.x) << 1) |
      (+(y[node] < low.y) << 2) |
      (+(y[node] > high.y) << 3);
    if (beyond[node] === 0 && part.nodes.push(node) > mostStrokes / 4) return undefined;
  }
  for (let edge = 0; edge < from.length; edge++) {
    const crosses = (beyond[from[edge]] & beyond[to[edge]]) === 0;
    if (crosses && part.edges.push(edge) > mostStrokes) return undefined;
  }
  return part;
}

/** @param {Pen} pen @param {Courses} courses @param {number} radius @param {number} selected */
export function drawEdges(pen, { all }, radius, selected) {
  const spotsOf = (/** @type {typeof all} */ some) => some.map(({ spots }) => spots);
  pen.lines(spotsOf(all.filter(({ edge }) => edge === selected)), colours.selection, 12);
  pen.lines(spotsOf(all), colours.line, radius > 8 ? 1.5 : 1);
}

/** The edge that each reached node was reached by. A shortcut is not one of the graph's.
 * @param {Pen} pen @param {Courses} courses @param {number} radius @param {Playback} playback
 * @param {(node: number) => Spot} at */
export function drawTrees(pen, courses, radius, playback, at) {
  const { parents, g, rule, outcome, looks } = playback;
  for (const side of [0, 1]) {
    /** @type {Spot[][][]} */
    const [edges, shortcuts] = [[], []];
    const ends = rule.leaps ? looks.keys() : courses.ends();
    for (const node of ends) {
      const parent = parents[side][node];
      if (playback.state(node, side) === fresh || parent < 0) continue;
      const course = side === 0 ? courses.between(parent, node) : courses.between(node, parent);
      const cost = (g[side][node] - g[side][parent]) / outcome.unit;
      if (rule.leaps && !(course && course.weight <= cost * (1 + 1e-9)))
        shortcuts.push([at(parent), at(node)]);
      else if (course) edges.push(course.spots);
    }
    const width = radius > 8 ? 2.5 : 1.2;
    pen.lines(edges, colours.open[side], width);
    pen.lines(shortcuts, colours.open[side], width, [5, 4]);
  }
}

/** @param {Pen} pen @param {Courses} courses @param {number} radius */
export function drawArrowheads(pen, courses, radius) {
  if (radius < 6) return;
  const size = Math.min(12, radius);
  for (const { spots } of courses.all.filter((course) => course.oneWay)) {
    const head = spots[spots.length - 1];
    const outside = spots.filter(
      ({ x, y }) => Math.hypot(x - head.x, y - head.y) > radius + size / 2,
    );
    const tail = outside.pop() ?? spots[0];
    const part = (radius + size / 2) / Math.hypot(tail.x - head.x, tail.y - head.y);
    pen.arrowhead(tail, head, radius, size, colours.faint);
    if (part < 1) pen.reserve(along([head, tail], part), 0.8 * size, 0.8 * size);
  }
}

/** @param {Pen} pen @param {Network} network @param {Camera} camera @param {number[]} nodes
 * @param {Playback} [playback] @param {Errors["accuracies"]} [accuracies] */
export function drawNodes(pen, network, camera, nodes, playback, accuracies) {
  const radius = nodeRadius(network, camera);
  for (const node of nodes) {
    const spot = camera.toPixel(network.position(node));
    const fill = accuracies
      ? errorFill(accuracies[node], colours.paper)
      : nodeFills[playback?.looks[node] ?? 0];
    if (radius >= 4) pen.circle(spot, radius, { fill, stroke: colours.faint, width: 1 });
    else pen.circle(spot, radius, { fill: fill === colours.paper ? colours.line : fill });
    if (radius < readableRadius) continue;
    const name = network.name(node);
    // There may be no room beside it either, so a word leaves its first letters.
    const text = fitsInNode(name, radius) ? name : (name.match(/^\p{L}{1,2}/u)?.[0] ?? "");
    pen.text(text, spot, { colour: inkOn(fill), size: nameSize(name, radius), bold: true });
    pen.reserve(spot, 2 * radius, 2 * radius);
  }
}
