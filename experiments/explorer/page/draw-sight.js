// Draws a search between corners: each reached one, and the line along which it sees its parent.

import { cellWithCorners } from "./draw-grid.js";
import { colours, fills, stronger } from "./palette.js";
import { fresh } from "./playback.js";

/** @import { Pen } from "./pen.js" */
/** @import { Playback } from "./playback.js" */

/** More would be a solid blot. */
const mostLines = 3000;
const cornerFills = fills(colours.line).map(stronger);

/** @param {Pen} pen @param {View} view @param {Playback} playback */
export function drawSightLines(pen, { shape, camera, selected }, playback) {
  const { looks, parents, current, rule } = playback;
  const at = (/** @type {number} */ node) => camera.toPixel(shape.position(node));
  const [low, high] = camera.window();
  /** @type {number[]} */
  const reached = [];
  for (let node = 0; node < looks.length; node++) {
    if (looks[node] === 0) continue;
    const { x, y } = shape.position(node);
    if (x >= low.x && x <= high.x && y >= low.y && y <= high.y) reached.push(node);
  }
  const hasParent = (/** @type {number} */ node, /** @type {number} */ side) =>
    node >= 0 && playback.state(node, side) !== fresh && parents[side][node] >= 0;
  for (const side of [0, 1]) {
    const linesOf = (/** @type {number[]} */ nodes) =>
      nodes
        .filter((node) => hasParent(node, side))
        .map((node) => [at(parents[side][node]), at(node)]);
    if (reached.length <= mostLines) pen.lines(linesOf(reached), `${colours.open[side]}66`, 1);
    pen.lines(linesOf([current?.node ?? -1, selected]), colours.open[side], 2.5);
  }
  // Small cells show the states themselves, but few corners would be lost among them.
  if (camera.scale < cellWithCorners && !(rule.leaps && reached.length <= mostLines)) return;
  const side = Math.min(Math.max(3, camera.scale / 3), 9);
  for (const node of reached) pen.dots([at(node)], side, cornerFills[looks[node]]);
}
