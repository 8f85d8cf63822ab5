// Draws one pane: the graph, then what stands out on any kind of graph.

import { Courses } from "./courses.js";
import { drawGrid, writeCellLabels } from "./draw-grid.js";
import { writeLabels } from "./draw-labels.js";
import {
  drawArrowheads,
  drawEdges,
  drawNodes,
  drawTrees,
  nodeRadius,
  partInView,
} from "./draw-network.js";
import { drawOverview } from "./draw-overview.js";
import { drawSightLines } from "./draw-sight.js";
import { drawEndMarks, reserveEndMarks } from "./end-marks.js";
import { accuraciesOnShow } from "./errors.js";
import { colours, fills } from "./palette.js";
import { fresh } from "./playback.js";
import { Grid } from "./grid.js";

/** @import { Pen } from "./pen.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Network } from "./network.js" */

/** @typedef {{pen: Pen, at: (node: number) => Spot, radius: number, courses?: Courses,
 * accuracies?: Errors["accuracies"]}} Sheet */

const mostEnlarged = 400;
const dotFills = fills(colours.line);

/** @param {Pen} pen @param {View} view @param {Playback} [playback] */
export function draw(pen, view, playback) {
  const { shape, camera } = view;
  const at = (/** @type {number} */ node) => camera.toPixel(shape.position(node));
  const radius = shape instanceof Grid ? camera.scale * 0.48 : nodeRadius(shape, camera);
  const sheet = { pen, at, radius, accuracies: accuraciesOnShow(view, playback) };
  pen.clear(camera);
  reserveEndMarks(pen, view);
  if (shape instanceof Grid) {
    drawGrid(pen, shape, view, playback);
    if (playback && shape.anyAngle) drawSightLines(pen, view, playback);
    else if (playback) drawLeaps(sheet, shape, playback);
    if (playback) drawRoutes(sheet, playback);
    writeCellLabels(pen, shape, view, playback);
  } else {
    drawNetwork(sheet, { ...view, shape }, playback);
  }
  drawRings(sheet, view, playback);
  drawEndMarks(pen, view);
  if (view.drag) drawDrag(sheet, view.drag);
  if (view.connecting >= 0)
    drawDrag(sheet, { node: view.connecting, to: at(view.selected), over: view.selected });
}

/** @param {Sheet} sheet @param {View & {shape: Network}} view @param {Playback} [playback] */
function drawNetwork(sheet, view, playback) {
  const { pen, at, radius, accuracies } = sheet;
  const { shape, camera } = view;
  const part = partInView(shape, camera);
  if (!part) {
    drawOverview(pen, shape, camera, playback, accuracies);
    if (playback) drawLeaps(sheet, shape, playback);
    if (playback) drawRoutes(sheet, playback);
    return;
  }
  const courses = new Courses(shape, camera, part.edges);
  drawEdges(pen, courses, radius, view.selectedEdge);
  if (playback && !accuracies) drawTrees(pen, courses, radius, playback, at);
  if (playback) drawRoutes({ ...sheet, courses }, playback);
  drawArrowheads(pen, courses, radius);
  const nodes = part.nodes.map((node) => shape.standIn(node, playback?.looks));
  drawNodes(pen, shape, camera, nodes, playback, accuracies);
  const path = stepsOf(playback ? pathOnShow(playback) : []).flatMap(
    ([from, to]) => courses.between(from, to) ?? [],
  );
  writeLabels(pen, view, { nodes, courses: courses.all, path }, playback);
}

/** @param {number[]} path */
function stepsOf(path) {
  return path.slice(1).map((to, step) => [path[step], to]);
}

/** @param {Playback} playback */
function pathOnShow({ finished, outcome, solutions }) {
  return finished ? outcome.path : (solutions.at(-1)?.path ?? []);
}

/** Once the search has ended, if its path is too long. @param {Playback} [playback] */
function blameOnShow(playback) {
  const errors = playback?.finished ? playback.outcome.errors : null;
  return errors?.explanation ? errors : undefined;
}

/** The path, faintly those that it has replaced, a best path if it is not one, and the arcs along
 * which h falls too fast.
 * @param {Sheet} sheet @param {Playback} playback */
function drawRoutes({ pen, at, radius, courses, accuracies }, playback) {
  const lineOf = (/** @type {number[]} */ [from, to]) =>
    courses?.between(from, to)?.spots ?? [at(from), at(to)];
  const linesOf = (/** @type {number[]} */ path) =>
    courses ? stepsOf(path).map(lineOf) : [path.map(at)];
  const earlier = playback.solutions.flatMap(({ path }) => linesOf(path));
  pen.lines(earlier, colours.formerPath, radius > 8 ? 4 : 2);
  pen.lines(linesOf(pathOnShow(playback)), colours.path, radius > 8 ? 6 : radius < 0.7 ? 1.5 : 3);
  const best = blameOnShow(playback)?.best_path ?? [];
  pen.lines(linesOf(best), colours.ink, radius > 8 ? 3 : 2, [3, 3]);
  if (accuracies) return;
  const arcs = playback.outcome.flaws.flatMap((flaws) => flaws.arcs).map(lineOf);
  if (radius > 8) pen.lines(arcs, colours.flaw, 3.5, [6, 5]);
  else pen.lines(arcs, colours.flaw, 1);
}

/** Links the few nodes that a search with jumps or shortcuts has reached, and makes them large
 * enough to see. Where they are many and small, that would pass for more effort than another
 * search's, so they stay as they are. A jump goes diagonally first, and then straight.
 * @param {Sheet} sheet @param {Shape} shape @param {Playback} playback */
function drawLeaps({ pen, at, radius }, shape, playback) {
  const { rule, parents, looks } = playback;
  const isCrowded = radius < 3 && playback.steps > mostEnlarged;
  if (!rule.leaps || isCrowded) return;
  const reached = [];
  for (let node = 0; node < looks.length; node++) if (looks[node]) reached.push(node);
  for (const side of [0, 1]) {
    const lines = reached
      .filter((node) => playback.state(node, side) !== fresh && parents[side][node] >= 0)
      .map((node) => {
        const [from, to] = [at(parents[side][node]), at(node)];
        return rule.leaps === "jumps" ? [from, bendOfJump(from, to), to] : [from, to];
      });
    const dashes = rule.leaps === "jumps" || shape.count > 5000 ? [] : [5, 4];
    pen.lines(lines, `${colours.open[side]}aa`, radius > 4 ? 1.8 : 1, dashes);
  }
  for (const node of radius < 3 ? reached : []) pen.dots([at(node)], 4, dotFills[looks[node]]);
}

/** @param {Spot} from @param {Spot} to */
function bendOfJump(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const diagonal = Math.min(Math.abs(dx), Math.abs(dy));
  return { x: from.x + Math.sign(dx) * diagonal, y: from.y + Math.sign(dy) * diagonal };
}

/** Each has a radius of its own, so that none hides another.
 * @param {Sheet} sheet @param {View} view @param {Playback} [playback] */
function drawRings({ pen, at, radius, accuracies }, { selected }, playback) {
  const ring = Math.max(radius, 5);
  if (selected >= 0) pen.circle(at(selected), ring + 8, { stroke: colours.selection, width: 3.5 });
  if (playback?.meeting)
    pen.circle(at(playback.meeting.node), ring + 1, { stroke: colours.path, width: 3 });
  if (playback?.current)
    pen.circle(at(playback.current.node), ring, { stroke: colours.ink, width: 3.5 });
  const overestimated =
    (accuracies ? undefined : playback)?.outcome.flaws.flatMap((flaws) => flaws.nodes) ?? [];
  const dashed = { stroke: colours.flaw, width: 3, dashes: [6, 4] };
  if (radius > 8) overestimated.forEach((node) => pen.circle(at(node), radius + 4, dashed));
  else pen.dots(overestimated.map(at), Math.max(2, radius), colours.flaw);
  const culprit = blameOnShow(playback)?.culprit ?? -1;
  if (culprit < 0) return;
  pen.circle(at(culprit), ring + 4, { stroke: colours.paper, width: 6 });
  pen.circle(at(culprit), ring + 4, { stroke: colours.flaw, width: 4 });
}

/** @param {Sheet} sheet @param {NonNullable<View["drag"]>} drag */
function drawDrag({ pen, at, radius }, { node, to, over }) {
  if (over >= 0) pen.lines([[at(node), at(over)]], colours.ink, 2.5);
  else pen.lines([[at(node), to]], colours.faint, 1.5, [4, 4]);
  const ghost = { stroke: over >= 0 ? colours.ink : colours.faint, dashes: [4, 4] };
  pen.circle(over >= 0 ? at(over) : to, Math.max(radius, 5) + 2, ghost);
}
