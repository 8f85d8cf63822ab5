// What the mouse, a pen or a finger does on a pane.

import { addNodeAt, beginStroke, connectNodes, drawingIn, moveNodeTo } from "./actions.js";
import { Courses } from "./courses.js";
import { dismiss } from "./dismissal.js";
import { nodeRadius } from "./draw-network.js";
import { endAt } from "./end-marks.js";
import { Grid } from "./grid.js";
import { Network } from "./network.js";

/** @import { App } from "./app.js" */
/** @import { Owner, Pen } from "./pen.js" */

/**
 * What follows a press: `click` if the pointer stays put, otherwise `move` and then `drop`.
 * @typedef {{click: (pixel: Spot) => void, move: (pixel: Spot) => void, drop?: (pixel: Spot) => void}} Gesture
 */

/** Where a press began: on whose label, and whether it closed a menu or finished typing.
 * @typedef {{pixel: Spot, label?: Owner, hasDismissed: boolean}} Press */

/** How many pixels a press may miss by, and wander before it is a drag. A finger needs more. */
let slack = 4;

/** @param {View} view @param {Spot} pixel */
function nodeUnder({ shape, camera }, pixel) {
  const reach = Math.max(nodeRadius(shape, camera), 6) + slack;
  return shape.nodeAt(camera.toPlane(pixel), reach / camera.scale);
}

/** @param {App} app @param {Press} press */
function clickAt(app, { pixel, label, hasDismissed }) {
  const { shape, camera } = app.view;
  const under = nodeUnder(app.view, pixel);
  const node = under >= 0 ? under : (label?.node ?? -1);
  if (node >= 0 || !(shape instanceof Network && shape.drawing)) return app.select(node);
  const edge =
    label?.edge ?? new Courses(shape, camera, shape.from.keys()).edgeAt(pixel, 5 + slack);
  if (edge >= 0) app.select(-1, edge);
  else if (!hasDismissed) addNodeAt(app, camera.toPlane(pixel));
}

/** @param {App} app @param {Press} press @returns {Gesture} */
function panning(app, press) {
  let last = press.pixel;
  return {
    click: () => clickAt(app, press),
    move(pixel) {
      app.view.camera.pan(pixel.x - last.x, pixel.y - last.y);
      last = pixel;
    },
  };
}

/** A drawn node connects to the node it is dropped on, and otherwise moves.
 * @param {App} app @param {number} node @returns {Gesture} */
function draggingNode(app, node) {
  const { view } = app;
  const otherUnder = (/** @type {Spot} */ pixel) => {
    const over = nodeUnder(view, pixel);
    return over === node ? -1 : over;
  };
  return {
    click: () =>
      view.connecting >= 0 && view.connecting !== node
        ? connectNodes(app, view.connecting, node)
        : app.select(node),
    move: (pixel) => (view.drag = { node, to: pixel, over: otherUnder(pixel) }),
    drop(pixel) {
      const over = otherUnder(pixel);
      if (over >= 0) connectNodes(app, node, over);
      else moveNodeTo(app, node, view.camera.toPlane(pixel));
    },
  };
}

/** @param {App} app @param {End} end @returns {Gesture} */
function draggingEnd(app, end) {
  const { view } = app;
  return {
    click: () => app.select(view[end]),
    move(pixel) {
      const over = nodeUnder(view, pixel);
      view.drag = { node: view[end], to: pixel, over: view.shape.isOpen(over) ? over : -1 };
    },
    drop: (pixel) => app.setEnd(end, nodeUnder(view, pixel)),
  };
}

/** @param {App} app @param {Grid} shown @param {Spot} last @returns {Gesture} */
function painting(app, shown, last) {
  const { view } = app;
  const cellUnder = (/** @type {Spot} */ pixel) => shown.cellAt(view.camera.toPlane(pixel));
  const { grid, cover } = beginStroke(app, shown, cellUnder(last));
  const move = (/** @type {Spot} */ pixel) => {
    const length =
      Math.ceil(Math.hypot(pixel.x - last.x, pixel.y - last.y) / Math.min(1, view.camera.scale)) ||
      1;
    for (let step = 0; step <= length; step++) {
      const part = step / length;
      cover(
        cellUnder({
          x: last.x + (pixel.x - last.x) * part,
          y: last.y + (pixel.y - last.y) * part,
        }),
      );
    }
    view.shape = grid;
    last = pixel;
  };
  const drop = (/** @type {Spot} */ pixel) => {
    move(pixel);
    app.keepPainted(grid);
  };
  return { click: drop, move, drop };
}

/** @param {App} app @param {PointerEvent} event @param {Press} press @returns {Gesture} */
function gestureAt(app, event, press) {
  const { view } = app;
  const { shape, camera } = view;
  const { pixel } = press;
  if (event.button === 1 || event.shiftKey) return panning(app, press);
  const node = nodeUnder(view, pixel);
  if (node >= 0 && drawingIn(app)) return draggingNode(app, node);
  const paints = node >= 0 && shape instanceof Grid && shape.paintable && app.tools.paints;
  const plain = paints ? painting(app, shape, pixel) : panning(app, press);
  if (paints && press.hasDismissed) plain.click = () => {};
  const ends = /** @type {End[]} */ (["goal", "start"]);
  const end = ends.find((one) => node >= 0 && view[one] === node) ?? endAt(view, pixel, slack - 4);
  if (!end) return plain;
  // A mark is easier to drag than a small cell, but must not take the taps of the cells around it.
  const isBeside = shape instanceof Grid && node >= 0 && node !== view[end] && camera.scale >= 4;
  return { ...draggingEnd(app, end), ...(isBeside && { click: plain.click }) };
}

/** Two fingers pan and zoom. @param {View} view @param {Spot} still
 * @param {Spot} before where the other finger was @param {Spot} after */
function pinch({ camera }, still, before, after) {
  const span = (/** @type {Spot} */ { x, y }) => Math.hypot(x - still.x, y - still.y) || 1;
  camera.pan((after.x - before.x) / 2, (after.y - before.y) / 2);
  camera.zoom(span(after) / span(before), {
    x: (still.x + after.x) / 2,
    y: (still.y + after.y) / 2,
  });
}

/** @param {App} app @param {HTMLCanvasElement} canvas @param {Pen} pen which draws on it */
export function followPointer(app, canvas, pen) {
  /** @type {{gesture: Gesture, from: Spot, moved: boolean} | undefined} */
  let press;
  /** Where each pointer that is down was last. @type {Map<number, Spot>} */
  const down = new Map();
  const pixelOf = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
  const endPress = () => {
    press = app.view.drag = undefined;
    app.view.shape = app.results.graph.shape ?? app.view.shape;
    app.announce("frame");
  };

  canvas.onpointerdown = (event) => {
    slack = event.pointerType === "touch" ? 10 : 4;
    // On a Mac, Control and a click is a right-click.
    if (event.button > 1 || event.ctrlKey) return;
    // First, so that what was being typed is taken in before the selection changes.
    const hasDismissed = dismiss(canvas);
    canvas.setPointerCapture(event.pointerId);
    const from = pixelOf(event);
    if (down.set(event.pointerId, from).size > 1) return endPress();
    const gesture = gestureAt(app, event, { pixel: from, label: pen.ownerAt(from), hasDismissed });
    press = { gesture, from, moved: false };
  };
  canvas.onpointermove = (event) => {
    const [before, pixel] = [down.get(event.pointerId), pixelOf(event)];
    if (!before) return;
    const other = [...down].find(([pointer]) => pointer !== event.pointerId)?.[1];
    down.set(event.pointerId, pixel);
    if (other) pinch(app.view, other, before, pixel);
    if (press) press.moved ||= Math.hypot(pixel.x - press.from.x, pixel.y - press.from.y) > slack;
    if (press?.moved) press.gesture.move(pixel);
    app.announce("frame");
  };
  canvas.onpointerup = (event) => {
    if (press?.moved) press.gesture.drop?.(pixelOf(event));
    else press?.gesture.click(pixelOf(event));
  };
  canvas.onlostpointercapture = (event) => {
    down.delete(event.pointerId);
    endPress();
  };
  // Despite `touch-action: none`, Chromium takes a quick stroke for a fling, and spends the next
  // tap, on any button, on stopping it.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  // On a touch screen, a long press.
  canvas.oncontextmenu = (event) => {
    event.preventDefault();
    endPress();
    const end = event.altKey || app.view.start < 0 ? "start" : "goal";
    app.setEnd(end, nodeUnder(app.view, pixelOf(event)));
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    app.view.camera.zoom(Math.exp(-event.deltaY / 400), pixelOf(event));
    app.announce("frame");
  };
}
