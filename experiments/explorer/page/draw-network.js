// Draws nodes and edges one by one, with names, weights and labels once there is room for them.

import { numberText } from "./dom.js";
import { colours, fills, inkOn } from "./palette.js";
import { fresh, labelParts } from "./playback.js";

/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Network } from "./shapes.js" */

const nodeFills = fills(colours.paper);
const mostStrokes = 4000;

/** In pixels. @param {Shape} shape @param {Camera} camera */
export function nodeRadius(shape, camera) {
  return Math.min(18, Math.max(1.5, (shape.spacing * camera.scale) / 6));
}

/** The nodes and edges in view, or undefined if they are too many to draw one by one.
 * @param {Network} network @param {Camera} camera */
export function partInView({ x, y, from, to, count }, camera) {
  const [low, high] = camera.window(40);
  /** @type {{nodes: number[], edges: number[]}} */
  const part = { nodes: [], edges: [] };
  // A bit for each side of the window that a node lies beyond.
  const beyond = new Uint8Array(count);
  for (let node = 0; node < count; node++) {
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

/** @param {Pen} pen @param {Network} network @param {Camera} camera @param {number[]} edges
 * @param {Playback} [playback] */
export function drawEdges(pen, network, camera, edges, playback) {
  const radius = nodeRadius(network, camera);
  /** @type {Spot[][][]} */
  const [plain, ...trees] = [[], [], []];
  for (const edge of edges) {
    const [from, to] = [network.from[edge], network.to[edge]];
    const ends = [from, to].map((node) => camera.toPixel(network.position(node)));
    const inTree = (/** @type {number} */ side) =>
      isParent(from, to, side, playback) || isParent(to, from, side, playback);
    (inTree(0) ? trees[0] : inTree(1) ? trees[1] : plain).push(ends);
  }
  pen.lines(plain, colours.line, radius > 8 ? 1.5 : 1);
  trees.forEach((tree, side) => pen.lines(tree, colours.open[side], radius > 8 ? 2.5 : 1.2));
}

/** @param {number} parent @param {number} child @param {number} side @param {Playback} [playback] */
function isParent(parent, child, side, playback) {
  return playback?.state(child, side) !== fresh && playback?.parents[side][child] === parent;
}

/** @param {Pen} pen @param {Network} network @param {Camera} camera
 * @param {{nodes: number[], edges: number[]}} part @param {Playback} [playback] */
export function drawNodes(pen, network, camera, { nodes, edges }, playback) {
  const radius = nodeRadius(network, camera);
  const at = (/** @type {number} */ node) => camera.toPixel(network.position(node));
  const hasRoom = radius >= 12 && nodes.length <= 150;
  if (radius >= 6) {
    for (const edge of network.directed ? edges : []) {
      const size = Math.min(12, radius);
      pen.arrowhead(at(network.from[edge]), at(network.to[edge]), radius, size, colours.faint);
    }
  }
  if (hasRoom && edges.length <= 300) writeWeights(pen, network, edges, at);
  for (const node of nodes) {
    const fill = nodeFills[playback?.looks[node] ?? 0];
    const outline = radius >= 4 ? { fill, stroke: colours.faint, width: 1 } : { fill };
    pen.circle(
      at(node),
      radius,
      radius < 4 && fill === colours.paper ? { fill: colours.line } : outline,
    );
    if (!hasRoom) continue;
    const name = network.name(node);
    const plate = name.length > 3 ? fill : undefined;
    pen.text(name, at(node), { colour: inkOn(fill), size: plate ? 11 : 14, bold: true, plate });
  }
  if (!hasRoom || !playback) return;
  const tight = network.spacing * camera.scale < 130;
  for (const node of nodes) {
    const { x, y } = at(node);
    writeLabels(pen, { x, y: y + radius + (tight ? 12 : 15) }, tight, node, playback);
  }
}

/** @param {Pen} pen @param {Network} network @param {number[]} edges @param {(node: number) => Spot} at */
function writeWeights(pen, { from, to, weights, directed }, edges, at) {
  // Off the middle on an arc, so that the arc back has room for its own.
  const along = directed ? 0.56 : 0.5;
  for (const edge of edges) {
    const [tail, head] = [at(from[edge]), at(to[edge])];
    const spot = { x: tail.x + (head.x - tail.x) * along, y: tail.y + (head.y - tail.y) * along };
    pen.text(numberText(weights[edge]), spot, { size: 13, plate: colours.paper });
  }
}

/** A line for each side; where room is tight, only the last of g, h and f.
 * @param {Pen} pen @param {Spot} first where the first line goes @param {boolean} tight
 * @param {number} node @param {Playback} playback */
function writeLabels(pen, { x, y }, tight, node, playback) {
  for (const side of [0, 1]) {
    const parts = labelParts(playback.label(node, side));
    const reached = playback.state(node, side) !== fresh;
    if (parts.length === 0 || (tight && !reached)) continue;
    const colour = reached ? colours.open[side] : colours.faint;
    const text = parts.slice(tight ? -1 : 0).join("  ");
    pen.text(text, { x, y }, { colour, size: tight ? 10.5 : 11.5, plate: "#ffffffe6" });
    y += tight ? 13 : 16;
  }
}
