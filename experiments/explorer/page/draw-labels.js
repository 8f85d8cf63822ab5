// Writes a network's weights, its nodes' numbers, and their long names. None covers another: those
// that matter most go first, and one that finds no room is cut down to its key or left out.

import { along, gapToCourse } from "./courses.js";
import { numberText } from "./dom.js";
import { fitsInNode, nodeRadius, readableRadius } from "./draw-network.js";
import { isAmount } from "./edits.js";
import { colours } from "./palette.js";
import { fresh, labelParts, open } from "./playback.js";

/** @import { Course } from "./courses.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Network } from "./network.js" */

const mostLabels = 400;
const mostNames = 100;
const plate = "#ffffffe6";
/** Where a name may go, as steps right and down. Below is last, as the numbers go there. */
// prettier-ignore
const compass = [[0, -1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1], [0, 1]];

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
  // The ring around the selection is drawn later, and would cover a label.
  const ring = 2 * (radius + 9);
  if (selected >= 0) pen.reserve(camera.toPixel(shape.position(selected)), ring, ring);
  const isSmall = courses.length <= 40;
  const writeNumbers = (/** @type {number[]} */ some) =>
    some.forEach((node) =>
      writeNodeLabel(pen, view, node, node === selected ? radius + 7 : radius, playback),
    );
  const writeWeights = (/** @type {Course[]} */ some) =>
    some.slice(0, mostLabels).forEach((course) => writeWeight(pen, shape, course, isSmall));
  // A weight can only go on its edge, so on a small graph the nodes' labels make way.
  if (isSmall) writeWeights(courses);
  // A long number, such as an OpenStreetMap id, says nothing until it is asked for.
  const named = [...inFocus, ...others.filter((node) => !/^\d{6,}$/.test(shape.name(node)))];
  for (const node of named.slice(0, mostNames)) writeLongName(pen, view, node, courses);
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
 * @param {Course} course @param {boolean} mayStandBeside an edge that is too short for it */
function writeWeight(pen, { drawing }, { edge, weight, spots }, mayStandBeside) {
  const [middle, tail] = [along(spots, 0.5), spots[0]];
  const half = Math.hypot(middle.x - tail.x, middle.y - tail.y);
  const beside = (mayStandBeside ? [12, -12, 18, -18, 26, -26] : []).map((gap) => ({
    x: middle.x + (gap * (tail.y - middle.y)) / half,
    y: middle.y + (gap * (middle.x - tail.x)) / half,
  }));
  const typed = drawing?.edges[edge].weight;
  const isBad = typed !== undefined && !isAmount(typed);
  pen.label(
    typed === undefined ? numberText(weight) : typed || "?",
    () => [...[0.5, 0.38, 0.62, 0.28, 0.72].map((part) => along(spots, part)), ...beside],
    {
      size: 13,
      colour: isBad ? colours.paper : colours.ink,
      plate: isBad ? colours.error : colours.paper,
    },
    { edge },
  );
}

/** Beside its node, on the side that is clearest of edges.
 * @param {Pen} pen @param {View} view @param {number} node @param {Course[]} courses */
function writeLongName(pen, { shape, camera, selected }, node, courses) {
  if (fitsInNode(shape.name(node), nodeRadius(shape, camera))) return;
  const radius = nodeRadius(shape, camera) + (node === selected ? 8 : 0);
  const centre = camera.toPixel(shape.position(node));
  const near = courses.filter(({ spots }) => gapToCourse(centre, spots) < 100);
  const spotsFor = (/** @type {number} */ width) => {
    const spots = [0, 14].flatMap((further) =>
      compass.map(([right, down]) => ({
        x: centre.x + right * (radius + 2 + width / 2) * (down ? 0.8 : 1),
        y: centre.y + down * (radius + 9 + further),
      })),
    );
    const coversEdge = (/** @type {Spot} */ { x, y }) =>
      [-0.45, -0.22, 0, 0.22, 0.45].some((part) =>
        near.some((course) => gapToCourse({ x: x + part * width, y }, course.spots) < 8),
      );
    const inView = spots.filter(({ x }) => x >= width / 2 && x <= camera.width - width / 2);
    return split(inView, coversEdge).reverse().flat();
  };
  pen.label(shape.name(node), spotsFor, { size: 12, bold: true, plate }, { node });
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
    if (!hasRoom || !pen.label(whole, spotsFor, style, { node }))
      pen.label(key, spotsFor, style, { node });
  }
}
