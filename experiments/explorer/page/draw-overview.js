// Draws a network that has too many nodes in view for the canvas's own strokes. Each pixel is given
// to a node once for each camera position; a frame of the search then only colours pixels.

import { errorPixel } from "./errors.js";
import { colours, strongPixels } from "./palette.js";

/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Network } from "./network.js" */

const linePixels = strongPixels(colours.line);

/** @type {{network?: Network, key: string, owners: Int32Array}} */
const last = { key: "", owners: new Int32Array() };

/** @param {Pen} pen @param {Network} network @param {Camera} camera @param {Playback} [playback]
 * @param {Errors["accuracies"]} [accuracies] */
export function drawOverview(pen, network, camera, playback, accuracies) {
  const [width, height] = [Math.ceil(camera.width), Math.ceil(camera.height)];
  const key = JSON.stringify(camera);
  if (last.network !== network || last.key !== key) {
    Object.assign(last, { network, key, owners: assignPixels(network, camera, width, height) });
  }
  const owners = accuracies ? highestOwners(last.owners, network, camera, accuracies) : last.owners;
  const looks = playback?.looks.slice() ?? new Uint8Array(network.count);
  network.originals.forEach((node, place) => (looks[node] ||= looks[network.firstCopy + place]));
  pen.raster(
    width,
    height,
    [
      { x: 0, y: 0 },
      { x: width, y: height },
    ],
    (pixels) => {
      for (let place = 0; place < pixels.length; place++) {
        const node = owners[place] - 1;
        if (node < 0) pixels[place] = 0;
        else if (accuracies) pixels[place] = errorPixel(accuracies[node], linePixels[0]);
        else pixels[place] = linePixels[looks[node]];
      }
    },
  );
}

/** Gives a pixel that nodes share to the highest estimate, so that no overestimate is hidden.
 * @param {Int32Array} usual @param {Network} network @param {Camera} camera
 * @param {Errors["accuracies"]} accuracies */
function highestOwners(usual, network, camera, accuracies) {
  const owners = usual.slice();
  const width = Math.ceil(camera.width);
  const origin = camera.toPixel({ x: 0, y: 0 });
  for (let node = 0; node < accuracies.length; node++) {
    const x = Math.floor(network.x[node] * camera.scale + origin.x);
    const place = Math.floor(network.y[node] * camera.scale + origin.y) * width + x;
    if (x < 0 || x >= width || place < 0 || place >= owners.length) continue;
    if ((accuracies[node] ?? -1) > (accuracies[owners[place] - 1] ?? -1)) owners[place] = node + 1;
  }
  return owners;
}

/** For each pixel, 1 + the node whose half of an edge covers it, or 0.
 * @param {Network} network @param {Camera} camera @param {number} width @param {number} height */
function assignPixels(network, camera, width, height) {
  const owners = new Int32Array(width * height);
  const { from, to, count } = network;
  const { scale } = camera;
  const origin = camera.toPixel({ x: 0, y: 0 });
  // Columns and rows in turn, so that a node's two lie side by side in memory.
  const spots = new Int32Array(2 * count);
  for (let node = 0; node < count; node++) {
    spots[2 * node] = Math.floor(network.x[node] * scale + origin.x);
    spots[2 * node + 1] = Math.floor(network.y[node] * scale + origin.y);
  }
  /** @param {number} x @param {number} y @param {number} node */
  const give = (x, y, node) => {
    if (x >= 0 && x < width && y >= 0 && y < height) owners[(y | 0) * width + (x | 0)] = node + 1;
  };
  for (let edge = 0; edge < from.length; edge++) {
    const x = spots[2 * from[edge]];
    const y = spots[2 * from[edge] + 1];
    const dx = spots[2 * to[edge]] - x;
    const dy = spots[2 * to[edge] + 1] - y;
    if ((x < 0 && x + dx < 0) || (x >= width && x + dx >= width)) continue;
    if ((y < 0 && y + dy < 0) || (y >= height && y + dy >= height)) continue;
    const length = Math.max(Math.abs(dx), Math.abs(dy));
    for (let step = 1; step < length; step++) {
      const part = step / length;
      give(x + 0.5 + dx * part, y + 0.5 + dy * part, part < 0.5 ? from[edge] : to[edge]);
    }
  }
  for (let node = 0; node < network.firstCopy; node++)
    give(spots[2 * node], spots[2 * node + 1], node);
  return owners;
}
