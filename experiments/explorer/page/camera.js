/** Maps the graph's plane to a pane's CSS pixels. All panes share one. */
export class Camera {
  width = 1;
  height = 1;
  scale = 60;
  centre = { x: 0, y: 0 };
  /** What stays in view when the panes change size, until the user pans or zooms.
   * @type {{bounds: [Spot, Spot], margin: number, spacing: number} | undefined} */
  #framed;

  /** @param {Shape} shape */
  fit(shape) {
    const margin = shape.count < 200 ? 80 : 20;
    this.#framed = { bounds: shape.bounds(), margin, spacing: shape.spacing };
    this.resize(this.width, this.height);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    Object.assign(this, { width, height });
    if (!this.#framed) return;
    const { bounds, margin, spacing } = this.#framed;
    const [low, high] = bounds;
    const room = (/** @type {number} */ length) => Math.max(length - 2 * margin, length * 0.76);
    const closest = 340 / spacing;
    this.scale = Math.min(room(width) / (high.x - low.x), room(height) / (high.y - low.y), closest);
    // A cell of just one pixel is sharp, and one of a little more would have to be blurred.
    const pixels = this.scale * devicePixelRatio;
    if (spacing === 1 && pixels > 1 && pixels < 1.5) this.scale /= pixels;
    this.centre = { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2 };
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.#framed = undefined;
    this.centre = { x: this.centre.x - right / this.scale, y: this.centre.y - down / this.scale };
  }

  /** Brings a node to the middle, and close enough to read. @param {Shape} shape @param {number} node */
  lookAt(shape, node) {
    this.#framed = undefined;
    this.centre = shape.position(node);
    this.scale = Math.max(this.scale, 80 / shape.spacing);
  }

  /** Moves to the spots, and draws back no further than it takes to see them all.
   * @param {Spot[]} spots one or two */
  takeIn([one, other = one]) {
    const [across, down] = [Math.abs(one.x - other.x), Math.abs(one.y - other.y)];
    this.#framed = undefined;
    this.centre = { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
    this.scale = Math.min(this.scale, (0.7 * this.width) / across, (0.7 * this.height) / down);
  }

  /** @param {Spot} spot */
  sees(spot, marginInPixels = 0) {
    const [low, high] = this.window(-marginInPixels);
    return spot.x >= low.x && spot.x <= high.x && spot.y >= low.y && spot.y <= high.y;
  }

  /** Keeps what is under `pixel` in place. @param {number} factor */
  zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const spot = this.toPlane(pixel);
    this.scale = Math.min(Math.max(this.scale * factor, 0.05), 20000);
    const moved = this.toPixel(spot);
    this.pan(pixel.x - moved.x, pixel.y - moved.y);
  }

  /** @param {Spot} spot */
  toPixel({ x, y }) {
    return {
      x: (x - this.centre.x) * this.scale + this.width / 2,
      y: (y - this.centre.y) * this.scale + this.height / 2,
    };
  }

  /** @param {Spot} pixel */
  toPlane({ x, y }) {
    return {
      x: (x - this.width / 2) / this.scale + this.centre.x,
      y: (y - this.height / 2) / this.scale + this.centre.y,
    };
  }

  /** The corners of what is in view. */
  window(marginInPixels = 0) {
    return [
      this.toPlane({ x: -marginInPixels, y: -marginInPixels }),
      this.toPlane({ x: this.width + marginInPixels, y: this.height + marginInPixels }),
    ];
  }
}
