// The marks of the start and the goal: where they are drawn is where they are dragged.

import { readableCell } from "./draw-grid.js";
import { nodeRadius, readableRadius } from "./draw-network.js";
import { colours } from "./palette.js";
import { Grid } from "./grid.js";

/** @import { Pen } from "./pen.js" */

/** A disc covers a cell or a small node. A node that shows its name gets a flag above it, and a
 * cell that shows its numbers a disc in its corner. @param {View} view */
function endMarks({ shape, camera, start, goal }) {
  const radius = shape instanceof Grid ? camera.scale / 2 : nodeRadius(shape, camera);
  const isFlag = !(shape instanceof Grid) && radius >= readableRadius;
  const inCorner = shape instanceof Grid && camera.scale >= readableCell;
  const size = inCorner ? 8 : Math.max(shape instanceof Grid && radius >= 4 ? 6 : 8, radius * 0.85);
  const ends = /** @type {[End, number][]} */ (Object.entries({ start, goal }));
  return ends
    .filter(([, node]) => node >= 0)
    .map(([end, node]) => {
      const { x, y } = camera.toPixel(shape.position(node));
      const second = end === "goal" && start === goal ? 1 : 0;
      if (isFlag) {
        const spot = { x, y: y - radius - 15 - 18 * second };
        return { end, node, spot, width: 38, height: 16, isFlag };
      }
      const shift = inCorner ? radius - 3 : 0;
      const spot = { x: x - shift + 1.5 * size * second, y: y - shift };
      return { end, node, spot, width: 2 * size, height: 2 * size, isFlag };
    });
}

/** @param {View} view @param {Spot} pixel @param {number} slack in pixels @returns {End | undefined} */
export function endAt(view, { x, y }, slack) {
  const gap = (/** @type {{spot: Spot}} */ { spot }) => Math.hypot(spot.x - x, spot.y - y);
  return endMarks(view)
    .sort((one, other) => gap(one) - gap(other))
    .find(
      ({ spot, width, height }) =>
        Math.abs(spot.x - x) <= width / 2 + slack && Math.abs(spot.y - y) <= height / 2 + slack,
    )?.end;
}

/** Before any label is written. @param {Pen} pen @param {View} view */
export function reserveEndMarks(pen, view) {
  for (const { spot, width, height } of endMarks(view)) pen.reserve(spot, width, height);
}

/** @param {Pen} pen @param {View} view */
export function drawEndMarks(pen, view) {
  const style = { colour: colours.paper, bold: true };
  for (const { end, spot, width, isFlag } of endMarks(view)) {
    if (isFlag) {
      pen.text(end, spot, { ...style, plate: colours.ink, size: 11 });
    } else {
      pen.circle(spot, width / 2, { fill: colours.ink, stroke: colours.paper });
      pen.text(
        end[0].toUpperCase(),
        { x: spot.x, y: spot.y + 0.5 },
        { ...style, size: width * 0.65 },
      );
    }
  }
}
