// A graph with edges, as the page draws it. Nodes have the server's numbers, and y runs down.

/** The length of a typical edge in a new drawing. */
export const drawnSpacing = 4.5;

export class Network {
  /** What it was made of, if the user drew it. @type {Drawing | undefined} */
  drawing;

  /** @param {NetworkData} data */
  constructor(data) {
    this.names = data.names;
    this.count = data.names.length;
    this.directed = data.directed;
    this.x = Float32Array.from(data.x);
    this.y = Float32Array.from(data.y);
    this.from = Int32Array.from(data.from);
    this.to = Int32Array.from(data.to);
    this.edgeCount = data.from.length;
    this.weights = data.weights;
    /** Near turn restrictions and barriers a node has copies, which come last and have no edges
     * here. This is the original of each. */
    this.originals = data.originals ?? [];
    this.firstCopy = this.count - this.originals.length;
    /** @type {Map<number, number[]>} */
    this.copies = new Map();
    this.originals.forEach((node, place) =>
      this.copies.set(node, [...(this.copies.get(node) ?? []), this.firstCopy + place]),
    );
    this.numbers = new Map(data.names.slice(0, this.firstCopy).map((name, node) => [name, node]));
    /** The length of a typical edge, from which the zoom decides how much detail fits. */
    this.spacing = this.spacingOr(1);
  }

  /** @param {Drawing} drawing */
  static of(drawing) {
    const { nodes, edges } = drawing;
    const names = nodes.map((node) => node.name);
    const network = new Network({
      names,
      directed: edges.map((edge) => edge.oneWay),
      x: nodes.map((node) => node.x),
      y: nodes.map((node) => -node.y),
      from: edges.map((edge) => names.indexOf(edge.from)),
      to: edges.map((edge) => names.indexOf(edge.to)),
      weights: edges.map((edge) => Number(edge.weight.replaceAll("_", ""))),
    });
    return Object.assign(network, { drawing });
  }

  /** @param {number} node */
  original(node) {
    return node < this.firstCopy ? node : this.originals[node - this.firstCopy];
  }

  /** All that share the node's name and place. @param {number} node */
  withCopies(node) {
    const original = this.original(node);
    return [original, ...(this.copies.get(original) ?? [])];
  }

  /** Of a node and its copies, the one to show: one that the search has reached, if any.
   * @param {number} node @param {ArrayLike<number>} [looks] */
  standIn(node, looks) {
    return this.withCopies(node).find((one) => looks?.[one]) ?? node;
  }

  /** @param {number} edge */
  isOneWay(edge) {
    return Array.isArray(this.directed) ? this.directed[edge] : this.directed;
  }

  /** Whether a path may start or end there. @param {number} node */
  isOpen(node) {
    return node >= 0;
  }

  /** @param {number} node */
  name(node) {
    return this.names[node];
  }

  number(name = "") {
    return this.numbers.get(name) ?? -1;
  }

  /** @param {number} node */
  position(node) {
    return { x: this.x[node], y: this.y[node] };
  }

  /** @returns {[Spot, Spot]} */
  bounds() {
    if (this.count === 0)
      return [
        { x: 0, y: -8 },
        { x: 12, y: 0 },
      ];
    const corner = (/** @type {typeof Math.min} */ pick) => ({
      x: this.x.reduce((one, other) => pick(one, other)),
      y: this.y.reduce((one, other) => pick(one, other)),
    });
    return [corner(Math.min), corner(Math.max)];
  }

  /** The nearest node within reach, or -1. @param {Spot} spot @param {number} reach */
  nodeAt({ x, y }, reach) {
    let nearest = -1;
    let least = reach ** 2;
    for (let node = 0; node < this.count; node++) {
      const squared = (this.x[node] - x) ** 2 + (this.y[node] - y) ** 2;
      if (squared < least) [nearest, least] = [node, squared];
    }
    return nearest;
  }

  /** The median length of an edge. @param {number} fallback for a graph that has none */
  spacingOr(fallback) {
    const lengths = [];
    for (let edge = 0; edge < this.from.length; edge += Math.ceil(this.from.length / 1000)) {
      const [from, to] = [this.from[edge], this.to[edge]];
      lengths.push(Math.hypot(this.x[from] - this.x[to], this.y[from] - this.y[to]));
    }
    return lengths.sort((one, other) => one - other)[lengths.length >> 1] || fallback;
  }
}
