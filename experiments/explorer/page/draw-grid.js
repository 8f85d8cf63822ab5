// Draws a grid as an image with a pixel for each cell, and adds lines and numbers where they fit.

import { accuraciesOnShow, errorPixel } from "./errors.js";
import { colours, fills, inkOn, pixel, strongPixels } from "./palette.js";
import { labelParts } from "./playback.js";
import { wall, water } from "./grid.js";

/** @import { Pen } from "./pen.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Grid } from "./grid.js" */

/** The pixels across a cell that has room for its numbers. */
export const readableCell = 58;

const cellFills = fills(colours.ground);
const cellPixels = Uint32Array.from(cellFills, pixel);
const tinyCellPixels = strongPixels(colours.ground);
const [wallPixel, waterPixel, dearPixel] = [colours.wall, colours.water, colours.dear].map(pixel);
/** From so many pixels across a cell, the nodes of an any-angle search are dots on their corners. */
export const cellWithCorners = 6;

/** @param {Pen} pen @param {Grid} grid @param {View} view @param {Playback} [playback] */
export function drawGrid(pen, grid, view, playback) {
  const { camera } = view;
  const accuracies = accuraciesOnShow(view, playback);
  const corners = grid.bounds().map((corner) => camera.toPixel(corner));
  const looks = grid.anyAngle && camera.scale >= cellWithCorners ? undefined : playback?.looks;
  const byLook = camera.scale < 2 ? tinyCellPixels : cellPixels;
  pen.raster(grid.columns, grid.rows, corners, (pixels) =>
    accuracies ? paintErrors(pixels, grid, accuracies) : paintCells(pixels, grid, looks, byLook),
  );
  if (camera.scale < 9) return;

  const [low, high] = camera.window(camera.scale);
  const columns = range(low.x, high.x, grid.width);
  const rows = range(low.y, high.y, grid.height);
  const [topLeft, bottomRight] = corners;
  const [origin] = grid.bounds();
  const edge = (/** @type {number} */ place) =>
    camera.toPixel({ x: place + origin.x, y: place + origin.y });
  const lines = [
    ...columns.map(edge).map(({ x }) => [
      { x, y: topLeft.y },
      { x, y: bottomRight.y },
    ]),
    ...rows.map(edge).map(({ y }) => [
      { x: topLeft.x, y },
      { x: bottomRight.x, y },
    ]),
  ];
  pen.lines(lines, grid.anyAngle ? "#c3cad366" : "#ffffff99", 1);
}

/** @param {Pen} pen @param {Grid} grid @param {View} view @param {Playback} [playback] */
export function writeCellLabels(pen, grid, { camera }, playback) {
  if (camera.scale < readableCell || !playback) return;
  const [low, high] = camera.window(camera.scale);
  for (const y of range(low.y, high.y, grid.height)) {
    for (const x of range(low.x, high.x, grid.width)) {
      writeLabel(pen, camera.toPixel({ x, y }), y * grid.width + x, playback);
    }
  }
}

/** @param {number} low @param {number} high @param {number} end */
function range(low, high, end) {
  const first = Math.max(0, Math.ceil(low));
  return Array.from({ length: Math.min(end, Math.ceil(high)) - first }, (_, step) => first + step);
}

/** @param {Uint32Array} pixels @param {Grid} grid @param {(node: number) => number} pixelOf */
function paintEach(pixels, { columns, rows, width }, pixelOf) {
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) pixels[y * columns + x] = pixelOf(y * width + x);
  }
}

/** @param {Uint32Array} pixels @param {Grid} grid @param {Errors["accuracies"]} accuracies */
function paintErrors(pixels, grid, accuracies) {
  paintEach(pixels, grid, (node) =>
    errorPixel(accuracies[node], grid.isOpen(node) ? cellPixels[0] : wallPixel),
  );
}

/** @param {Uint32Array} pixels @param {Grid} grid @param {Uint8Array | undefined} looks
 * @param {Uint32Array} byLook */
function paintCells(pixels, grid, looks, byLook) {
  const { cells, cheapest, dearest } = grid;
  const span = Math.log(dearest / cheapest);
  paintEach(pixels, grid, (node) => {
    const look = looks ? looks[node] : 0;
    if (cells[node] === wall) return wallPixel;
    const plain = look === 0 && cells[node] === water ? waterPixel : byLook[look];
    if (!(span > 0)) return plain;
    // Dearer ground is browner, and once it is reached, darker in its state's colour.
    const share = Math.log(grid.cost(node) / cheapest) / span;
    return look === 0 ? mixed(plain, dearPixel, share) : mixed(plain, wallPixel, 0.4 * share);
  });
}

/** @param {number} from a pixel @param {number} to another @param {number} share of the way */
function mixed(from, to, share) {
  let result = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const [one, other] = [(from >>> shift) & 255, (to >>> shift) & 255];
    result |= (one + (other - one) * share) << shift;
  }
  return result;
}

/** @param {Pen} pen @param {Spot} spot @param {number} node @param {Playback} playback */
function writeLabel(pen, { x, y }, node, playback) {
  if (playback.looks[node] === 0) return;
  const label = playback.label(node, playback.looks[node] & 3 ? 0 : 1);
  const plate = cellFills[playback.looks[node]];
  labelParts(label).forEach((part, line, { length }) => {
    const pitch = length > 3 ? 11 : 14;
    pen.text(
      part,
      { x, y: y + pitch * (line - (length - 1) / 2) },
      { colour: inkOn(plate), size: length > 3 ? 9.5 : 10.5, plate },
    );
  });
}
