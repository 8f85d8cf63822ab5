/**
 * What RBFS holds: a path, and the children of its nodes. A node may be held more than once, as the
 * child of several.
 * @typedef {{node: number, parent: number, g: number, value: number, onPath: boolean}} Entry
 */
export class Held {
  /** In the order in which they were made. @type {Entry[]} */
  entries = [];
  /** @type {Entry[]} */
  #path = [];

  /** The end of the path is opened again when it is left, and is then no new child.
   * @param {number} node @param {number} parent @param {number} g */
  open(node, parent, g) {
    if (this.#path.at(-1)?.node === node) return;
    this.entries.push({ node, parent, g, value: NaN, onPath: false });
  }

  /** @param {number} node @param {number} g */
  expand(node, g) {
    // Parallel arcs give entries that differ only in their values.
    const entry = this.entries
      .slice(this.#firstChildOf(this.#path.at(-1)?.node))
      .filter((one) => one.node === node && one.g === g)
      .reduce((best, one) => (one.value <= best.value ? one : best));
    entry.onPath = true;
    this.#path.push(entry);
    return entry;
  }

  /** For the newest child, or for the end of the path as it is left. Gives the nodes forgotten.
   * @param {number} node @param {number} value */
  setValue(node, value) {
    const { entries } = this;
    const left = this.#path.at(-1)?.node === node ? this.#path.pop() : undefined;
    Object.assign(left ?? entries[entries.length - 1], { value, onPath: false });
    return left ? entries.splice(this.#firstChildOf(node)).map((entry) => entry.node) : [];
  }

  /** The children of the path's end are the last entries. @param {number | undefined} node */
  #firstChildOf(node) {
    if (node === undefined) return 0;
    let first = this.entries.length;
    while (first > 1 && this.entries[first - 1].parent === node) first--;
    return first;
  }
}
