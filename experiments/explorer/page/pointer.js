// What the mouse, a pen or a finger does on a pane.

import { nodeRadius } from "./draw-network.js";
import { addNode, connect, moveNode } from "./edits.js";
import { Grid, ground, Network, wall } from "./shapes.js";

/** @import { App } from "./app.js" */

/**
 * What follows a press: `click` if the pointer stays put, otherwise `move` and then `drop`.
 * @typedef {{click: (pixel: Spot) => void, move: (pixel: Spot) => void, drop?: (pixel: Spot) => void}} Gesture
 */

/** @param {View} view @param {Spot} pixel */
function nodeUnder({ shape, camera }, pixel) {
  const reach = Math.max(nodeRadius(shape, camera) + 3, 10);
  return shape.nodeAt(camera.toPlane(pixel), reach / camera.scale);
}

/** @param {App} app @param {Spot} pixel */
function clickAt(app, pixel) {
  const { shape, camera } = app.view;
  const node = nodeUnder(app.view, pixel);
  if (node >= 0 || app.scene.graph.kind !== "drawing" || !(shape instanceof Network)) {
    return app.select(node);
  }
  const edge = shape.edgeAt(camera.toPlane(pixel), 9 / camera.scale);
  if (edge >= 0) {
    app.select(shape.from[edge]);
    app.dispatchEvent(new CustomEvent("edge", { detail: edge }));
    return;
  }
  app.edit((scene) => addNode(scene, camera.toPlane(pixel)));
  app.select(shape.count);
}

/** @param {App} app @param {Spot} last @returns {Gesture} */
function panning(app, last) {
  return {
    click: (pixel) => clickAt(app, pixel),
    move(pixel) {
      app.view.camera.pan(pixel.x - last.x, pixel.y - last.y);
      last = pixel;
    },
  };
}

/** A drawn node connects to the node it is dropped on, and otherwise moves. On other graphs only
 * the start and the goal are dragged. @param {App} app @param {number} node @returns {Gesture} */
function dragging(app, node) {
  const { view } = app;
  const otherUnder = (/** @type {Spot} */ pixel) => {
    const over = nodeUnder(view, pixel);
    return over === node ? -1 : over;
  };
  return {
    click: () => app.select(node),
    move: (pixel) => (view.drag = { node, to: pixel, over: otherUnder(pixel) }),
    drop(pixel) {
      const over = otherUnder(pixel);
      if (app.scene.graph.kind !== "drawing")
        app.setEnd(node === view.start ? "start" : "goal", over);
      else if (over >= 0) app.edit((scene) => connect(scene, node, over));
      else app.edit((scene) => moveNode(scene, node, view.camera.toPlane(pixel)));
    },
  };
}

/** A stroke that starts on a wall erases. @param {App} app @param {Grid} grid @param {Spot} last
 * @returns {Gesture} */
function painting(app, grid, last) {
  const { view } = app;
  const paint = grid.cells[nodeUnder(view, last)] === wall ? ground : wall;
  const move = (/** @type {Spot} */ pixel) => {
    const length =
      Math.ceil(Math.hypot(pixel.x - last.x, pixel.y - last.y) / Math.min(1, view.camera.scale)) ||
      1;
    for (let step = 0; step <= length; step++) {
      const part = step / length;
      const node = nodeUnder(view, {
        x: last.x + (pixel.x - last.x) * part,
        y: last.y + (pixel.y - last.y) * part,
      });
      if (node >= 0 && node !== view.start && node !== view.goal) grid.cells[node] = paint;
    }
    last = pixel;
  };
  const drop = (/** @type {Spot} */ pixel) => {
    move(pixel);
    app.keepPainted(grid);
  };
  return { click: drop, move, drop };
}

/** @param {App} app @param {PointerEvent} event @param {Spot} pixel */
function gestureAt(app, event, pixel) {
  const { shape, start, goal } = app.view;
  const node = nodeUnder(app.view, pixel);
  if (event.button === 1 || event.shiftKey || node < 0) return panning(app, pixel);
  if (app.scene.graph.kind === "drawing" || node === start || node === goal)
    return dragging(app, node);
  return shape instanceof Grid && shape.paintable && app.paints
    ? painting(app, shape, pixel)
    : panning(app, pixel);
}

/** @param {App} app @param {HTMLCanvasElement} canvas */
export function followPointer(app, canvas) {
  /** @type {{gesture: Gesture, from: Spot, moved: boolean} | undefined} */
  let press;
  const pixelOf = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });

  canvas.onpointerdown = (event) => {
    // On a Mac, Control and a click is a right-click.
    if (event.button > 1 || event.ctrlKey) return;
    // First, so that what was being typed is taken in before the selection changes.
    canvas.focus();
    canvas.setPointerCapture(event.pointerId);
    press = { gesture: gestureAt(app, event, pixelOf(event)), from: pixelOf(event), moved: false };
  };
  canvas.onpointermove = (event) => {
    if (!press) return;
    const pixel = pixelOf(event);
    press.moved ||= Math.hypot(pixel.x - press.from.x, pixel.y - press.from.y) > 4;
    if (press.moved) press.gesture.move(pixel);
    app.announce("frame");
  };
  canvas.onpointerup = (event) => {
    if (press?.moved) press.gesture.drop?.(pixelOf(event));
    else press?.gesture.click(pixelOf(event));
  };
  canvas.onlostpointercapture = () => {
    press = app.view.drag = undefined;
    app.announce("frame");
  };
  canvas.oncontextmenu = (event) => {
    event.preventDefault();
    app.setEnd(
      event.altKey || !app.scene.start ? "start" : "goal",
      nodeUnder(app.view, pixelOf(event)),
    );
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    app.view.camera.zoom(Math.exp(-event.deltaY / 400), pixelOf(event));
    app.announce("frame");
  };
}
