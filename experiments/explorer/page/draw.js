// Draws one pane: the graph, then what stands out on any kind of graph.

import { drawGrid, writeCellLabels } from "./draw-grid.js";
import { drawEdges, drawNodes, nodeRadius, partInView } from "./draw-network.js";
import { drawOverview } from "./draw-overview.js";
import { colours } from "./palette.js";
import { Grid } from "./shapes.js";

/** @import { Pen } from "./pen.js" */
/** @import { Playback } from "./playback.js" */

/** @param {Pen} pen @param {View} view @param {Playback} [playback] */
export function draw(pen, view, playback) {
  const { shape, camera } = view;
  const at = (/** @type {number} */ node) => camera.toPixel(shape.position(node));
  const radius = shape instanceof Grid ? camera.scale * 0.48 : nodeRadius(shape, camera);
  const drawRoutes = () => playback && drawPathAndSteepArcs(pen, playback, at, radius);
  pen.clear(camera);
  if (shape instanceof Grid) {
    drawGrid(pen, shape, view, playback);
    drawRoutes();
    writeCellLabels(pen, shape, view, playback);
  } else {
    const part = partInView(shape, camera);
    if (part) drawEdges(pen, shape, camera, part.edges, playback);
    else drawOverview(pen, shape, camera, playback);
    drawRoutes();
    if (part) drawNodes(pen, shape, camera, part, playback);
  }
  drawRings(pen, view, playback, at, radius);
  if (view.drag) drawDrag(pen, view.drag, at, radius);
}

/** @param {Pen} pen @param {Playback} playback @param {(node: number) => Spot} at @param {number} radius */
function drawPathAndSteepArcs(pen, { finished, outcome }, at, radius) {
  if (finished) pen.lines([outcome.path.map(at)], colours.path, radius > 8 ? 6 : 3);
  const arcs = outcome.flaws.flatMap((flaws) => flaws.arcs).map((ends) => ends.map(at));
  if (radius > 8) pen.lines(arcs, colours.flaw, 3.5, [6, 5]);
  else pen.lines(arcs, colours.flaw, 1);
}

/** @param {Pen} pen @param {View} view @param {Playback | undefined} playback
 * @param {(node: number) => Spot} at @param {number} radius */
function drawRings(pen, { start, goal, selected }, playback, at, radius) {
  const overestimated = playback?.outcome.flaws.flatMap((flaws) => flaws.nodes) ?? [];
  const dashed = { stroke: colours.flaw, width: 3, dashes: [6, 4] };
  if (radius > 8) overestimated.forEach((node) => pen.circle(at(node), radius + 4, dashed));
  else pen.dots(overestimated.map(at), Math.max(2, radius), colours.flaw);
  const ring = Math.max(radius, 5);
  if (selected >= 0) pen.circle(at(selected), ring + 4, { stroke: colours.selection, width: 4 });
  if (playback?.meeting)
    pen.circle(at(playback.meeting.node), ring + 1, { stroke: colours.path, width: 3 });
  if (playback?.current)
    pen.circle(at(playback.current.node), ring, { stroke: colours.ink, width: 3.5 });
  for (const [text, node] of Object.entries({ start, goal })) {
    if (node < 0) continue;
    const { x, y } = at(node);
    if (radius < 7)
      pen.circle({ x, y }, Math.max(3.5, radius * 0.7), {
        fill: colours.ink,
        stroke: colours.paper,
      });
    const lift = ring + (text === "goal" && start === goal ? 33 : 15);
    pen.text(
      text,
      { x, y: y - lift },
      { colour: colours.paper, plate: colours.ink, size: 11, bold: true },
    );
  }
}

/** @param {Pen} pen @param {NonNullable<View["drag"]>} drag @param {(node: number) => Spot} at @param {number} radius */
function drawDrag(pen, { node, to, over }, at, radius) {
  if (over >= 0) pen.lines([[at(node), at(over)]], colours.ink, 2.5);
  else pen.lines([[at(node), to]], colours.faint, 1.5, [4, 4]);
  const ghost = { stroke: over >= 0 ? colours.ink : colours.faint, dashes: [4, 4] };
  pen.circle(over >= 0 ? at(over) : to, Math.max(radius, 5) + 2, ghost);
}
