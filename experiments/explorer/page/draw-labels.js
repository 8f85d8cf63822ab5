// Writes a network's weights and its nodes' numbers. None covers another: those that matter most
// go first, and one that finds no room is cut down to its key or left out.

import { along } from "./courses.js";
import { numberText } from "./dom.js";
import { nodeRadius, readableRadius } from "./draw-network.js";
import { isAmount } from "./edits.js";
import { colours } from "./palette.js";
import { fresh, labelParts, open } from "./playback.js";

/** @import { Course } from "./courses.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Network } from "./shapes.js" */

const mostLabels = 400;
const plate = "#ffffffe6";

/** @param {Pen} pen @param {View & {shape: Network}} view
 * @param {{nodes: number[], courses: Course[], path: Course[]}} part @param {Playback} [playback] */
export function writeLabels(pen, view, { nodes, courses, path }, playback) {
  const { shape, camera, selected, selectedEdge } = view;
  const radius = nodeRadius(shape, camera);
  if (radius < readableRadius || nodes.length > mostLabels) return;
  const isOpen = (/** @type {number} */ node) =>
    [0, 1].some((side) => playback?.state(node, side) === open);
  const [inFocus, others] = split(nodes, (node) =>
    [selected, playback?.current?.node].includes(node),
  );
  const [waiting, rest] = split(others, isOpen);
  const [chiefEdges, otherEdges] = split(
    courses,
    (course) =>
      course.edge === selectedEdge ||
      path.includes(course) ||
      [course.from, course.to].some((end) => inFocus.includes(end)),
  );
  const isSmall = courses.length <= 40;
  const writeNumbers = (/** @type {number[]} */ some) =>
    some.forEach((node) =>
      writeNodeLabel(pen, view, node, node === selected ? radius + 7 : radius, playback),
    );
  const writeWeights = (/** @type {Course[]} */ some) =>
    some.slice(0, mostLabels).forEach((course) => writeWeight(pen, shape, course));
  // A weight can only go on its edge, so on a small graph the nodes' labels make way.
  if (isSmall) writeWeights(courses);
  writeNumbers(inFocus);
  if (!isSmall) writeWeights(chiefEdges);
  writeNumbers([...waiting, ...rest]);
  // Among many crossing edges, nobody could tell whose a weight is.
  if (!isSmall && courses.length <= 2.5 * nodes.length) writeWeights(otherEdges);
}

/** @template Item @param {Item[]} items @param {(item: Item) => boolean} test */
function split(items, test) {
  return [items.filter(test), items.filter((item) => !test(item))];
}

/** A drawing's weight is written as it was typed. @param {Pen} pen @param {Network} network
 * @param {Course} course */
function writeWeight(pen, { drawing }, { edge, weight, spots }) {
  const typed = drawing?.edges[edge].weight;
  const isBad = typed !== undefined && !isAmount(typed);
  pen.label(
    typed === undefined ? numberText(weight) : typed || "?",
    () => [0.5, 0.38, 0.62, 0.28, 0.72].map((part) => along(spots, part)),
    {
      size: 13,
      colour: isBad ? colours.paper : colours.ink,
      plate: isBad ? colours.error : colours.paper,
    },
  );
}

/** A line for each side. Until a search has run, a drawing shows what was typed.
 * @param {Pen} pen @param {View & {shape: Network}} view @param {number} node
 * @param {number} radius @param {Playback} [playback] */
function writeNodeLabel(pen, { shape, camera }, node, radius, playback) {
  const { x, y } = camera.toPixel(shape.position(node));
  const spotsFor = (/** @type {number} */ width) => {
    const within = Math.min(Math.max(x, width / 2), camera.width - width / 2);
    const below = { x: x >= 0 && x <= camera.width ? within : x, y: y + radius + 12 };
    const beside = [1, -1].map((sign) => ({ x: x + sign * (radius + 5 + width / 2), y }));
    const others = [{ ...below, y: y - radius - 12 }, ...beside, { ...below, y: below.y + 14 }];
    return [
      below,
      ...others.filter((spot) => spot.x >= width / 2 && spot.x <= camera.width - width / 2),
    ];
  };
  for (const side of [0, 1]) {
    const typed = shape.drawing?.nodes[node].h[side];
    const parts = playback ? labelParts(playback.label(node, side)) : typed ? [`h=${typed}`] : [];
    if (parts.length === 0) continue;
    const reached = playback && playback.state(node, side) !== fresh;
    const style = { colour: reached ? colours.open[side] : colours.faint, size: 11.5, plate };
    const key = parts.find((part) => part.startsWith(`${playback?.rule.key}=`)) ?? parts[0];
    const whole = parts.join("  ");
    const hasRoom = shape.spacing * camera.scale >= Math.min(5 * whole.length, 150);
    // Beside a key, an unreached side's lone h would only be noise.
    if (!hasRoom && playback && !reached && (side === 1 || playback.looks[node])) continue;
    if (!hasRoom || !pen.label(whole, spotsFor, style)) pen.label(key, spotsFor, style);
  }
}
