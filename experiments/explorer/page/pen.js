import { colours, font } from "./palette.js";

/** @typedef {{colour?: string, size?: number, bold?: boolean, plate?: string}} TextStyle */
/** What a label belongs to. @typedef {{node?: number, edge?: number}} Owner */

/** The few strokes that the drawings are made of. Spots are in CSS pixels. */
export class Pen {
  /** @type {ImageData | undefined} */
  #image;
  #sheet = document.createElement("canvas");
  /** Where no label may go, as centres with half widths and heights.
   * @type {{x: number, y: number, across: number, down: number, owner?: Owner}[]} */
  #taken = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {{width: number, height: number}} size */
  clear({ width, height }) {
    const { context } = this;
    const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (context.canvas.width !== across || context.canvas.height !== down) {
      Object.assign(context.canvas, { width: across, height: down });
    }
    Object.assign(context.canvas.style, { width: `${width}px`, height: `${height}px` });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    this.#taken = [];
    Object.assign(context, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  }

  /** Strokes several lines, each through its spots.
   * @param {Spot[][]} lines @param {string} colour @param {number} width @param {number[]} dashes */
  lines(lines, colour, width, dashes = []) {
    const { context } = this;
    context.beginPath();
    for (const spots of lines) {
      spots.forEach(({ x, y }, place) => (place > 0 ? context.lineTo(x, y) : context.moveTo(x, y)));
    }
    context.setLineDash(dashes);
    Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
    context.setLineDash([]);
  }

  /** @param {Spot} spot @param {number} radius
   * @param {{fill?: string, stroke?: string, width?: number, dashes?: number[]}} style */
  circle({ x, y }, radius, { fill, stroke, width = 1.5, dashes = [] }) {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    if (fill) Object.assign(context, { fillStyle: fill }).fill();
    if (!stroke) return;
    context.setLineDash(dashes);
    Object.assign(context, { strokeStyle: stroke, lineWidth: width }).stroke();
    context.setLineDash([]);
  }

  /** Small squares, which are quicker than circles.
   * @param {Spot[]} spots @param {number} side @param {string} colour */
  dots(spots, side, colour) {
    this.context.fillStyle = colour;
    for (const { x, y } of spots) this.context.fillRect(x - side / 2, y - side / 2, side, side);
  }

  /** The head of an arrow whose tip stops `short` of `to`.
   * @param {Spot} from @param {Spot} to @param {number} short @param {number} size @param {string} colour */
  arrowhead(from, to, short, size, colour) {
    const { context } = this;
    context.save();
    context.translate(to.x, to.y);
    context.rotate(Math.atan2(from.y - to.y, from.x - to.x));
    context.beginPath();
    context.moveTo(short, 0);
    context.lineTo(short + size, size * 0.42);
    context.lineTo(short + size, -size * 0.42);
    Object.assign(context, { fillStyle: colour }).fill();
    context.restore();
  }

  /** Keeps labels off a box. @param {Spot} centre @param {number} width @param {number} height
   * @param {Owner} [owner] */
  reserve({ x, y }, width, height, owner) {
    this.#taken.push({ x, y, across: width / 2, down: height / 2, owner });
  }

  /** That of the label at the pixel, or just beside it. @param {Spot} pixel */
  ownerAt(pixel) {
    return this.#taken.find(
      ({ x, y, across, down, owner }) =>
        owner && Math.abs(pixel.x - x) <= across + 2 && Math.abs(pixel.y - y) <= down + 2,
    )?.owner;
  }

  /** Writes at the first of the spots that is free, and says whether there was one.
   * @param {string} text @param {(width: number) => Spot[]} spotsFor @param {TextStyle} style
   * @param {Owner} owner */
  label(text, spotsFor, style, owner) {
    const size = style.size ?? 12;
    this.context.font = `${style.bold ? 600 : 400} ${size}px ${font}`;
    const [width, height] = [this.context.measureText(text).width + 6, size + 2];
    const isFree = (/** @type {Spot} */ spot) =>
      this.#taken.every(
        ({ x, y, across, down }) =>
          Math.abs(spot.x - x) >= across + width / 2 || Math.abs(spot.y - y) >= down + height / 2,
      );
    const spot = spotsFor(width).find(isFree);
    if (!spot) return false;
    this.reserve(spot, width, height, owner);
    this.text(text, spot, style);
    return true;
  }

  /** @param {string} text @param {Spot} spot @param {TextStyle} style */
  text(text, { x, y }, { colour = colours.ink, size = 12, bold = false, plate } = {}) {
    const { context } = this;
    context.font = `${bold ? 600 : 400} ${size}px ${font}`;
    if (plate) {
      const width = context.measureText(text).width + 6;
      context.beginPath();
      context.roundRect(x - width / 2, y - size / 2 - 1.5, width, size + 2, 4);
      Object.assign(context, { fillStyle: plate }).fill();
    }
    Object.assign(context, { fillStyle: colour }).fillText(text, x, y);
  }

  /** Stretches an image, which `paint` fills word by word, between two corners.
   * @param {number} width @param {number} height @param {Spot[]} corners
   * @param {(pixels: Uint32Array) => void} paint */
  raster(width, height, [low, high], paint) {
    if (this.#image?.width !== width || this.#image.height !== height)
      this.#image = new ImageData(width, height);
    paint(new Uint32Array(this.#image.data.buffer));
    const pixels = ((high.x - low.x) * devicePixelRatio) / width; // for each of the image's
    const isWhole = Math.abs(pixels - Math.round(pixels)) < 1e-6;
    // Lines of about a pixel would beat against the screen's. An even block evens them out.
    const block = isWhole || pixels >= 1.5 ? 1 : 2 * Math.ceil(0.5 / pixels);
    const image = block === 1 ? this.#image : averaged(this.#image, block);
    if (this.#sheet.width !== image.width || this.#sheet.height !== image.height)
      Object.assign(this.#sheet, { width: image.width, height: image.height });
    this.#sheet.getContext("2d")?.putImageData(image, 0, 0);
    this.context.imageSmoothingEnabled = !isWhole && pixels < 3;
    const place = /** @type {const} */ ([low.x, low.y, high.x - low.x, high.y - low.y]);
    this.context.drawImage(this.#sheet, 0, 0, width / block, height / block, ...place);
  }
}

/** A pixel for each square block. @param {ImageData} image @param {number} block its side */
function averaged({ data, width, height }, block) {
  const small = new ImageData(Math.ceil(width / block), Math.ceil(height / block));
  const sums = new Uint32Array(small.data.length);
  for (let y = 0, from = 0; y < height; y++) {
    const row = Math.floor(y / block) * small.width;
    for (let x = 0; x < width; x++, from += 4) {
      const to = 4 * (row + Math.floor(x / block));
      sums[to] += data[from];
      sums[to + 1] += data[from + 1];
      sums[to + 2] += data[from + 2];
      sums[to + 3]++;
    }
  }
  for (let place = 0; place < sums.length; place++)
    small.data[place] = place % 4 === 3 ? 255 : sums[place] / sums[place | 3];
  return small;
}
