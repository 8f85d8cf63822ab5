// The user's documents: each with its own history, and all kept in the browser.

/** One document. A scene is never changed in place, so the history is a list of scenes. */
export class Work {
  /** @type {Scene[]} */ past = [];
  /** @type {Scene[]} */ future = [];

  /** @param {string} name @param {Scene} scene @param {Preset} [origin] */
  constructor(name, scene, origin) {
    this.name = name;
    this.scene = scene;
    this.origin = origin;
    /** The scene's title when it got its name. */
    this.title = scene.title;
  }

  /** What was said of a preset holds only while nothing is changed. */
  get caption() {
    return this.scene === this.origin?.scene ? this.origin.caption : "";
  }

  /** These three say whether anything changed. @param {Scene} scene */
  replace(scene) {
    if (JSON.stringify(scene) === JSON.stringify(this.scene)) return false;
    this.future = [];
    return this.#go(scene, this.past);
  }

  undo() {
    return this.#go(this.past.pop(), this.future);
  }

  redo() {
    return this.#go(this.future.pop(), this.past);
  }

  /** Changes the scene that had so many before it, and all that came of it.
   * @param {number} since @param {(scene: Scene) => void} change */
  amend(since, change) {
    const scenes = [...this.past, this.scene, ...[...this.future].reverse()].map((scene, place) => {
      if (place < since) return scene;
      const copy = structuredClone(scene);
      change(copy);
      return copy;
    });
    this.past = scenes.splice(0, this.past.length);
    [this.scene, ...this.future] = scenes;
    this.future.reverse();
  }

  /** @param {Scene | undefined} scene @param {Scene[]} history where the present scene goes */
  #go(scene, history) {
    if (!scene) return false;
    history.push(this.scene);
    this.scene = scene;
    return true;
  }
}

// Each document has a key of its own, so that two tabs do not write over each other's.
const workKey = "pathlab-1/work/";
const placeKey = "pathlab-1/place";

/** A browser may have no room, or be set to keep nothing.
 * @template Result @param {() => Result} use */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** All that the Graph menu offers. A preset becomes the user's own when it is first changed. */
export class Shelf {
  /** @type {Work[]} */
  works = [];
  /** Those that the browser would not keep. @type {Set<Work>} */
  unkept = new Set();

  /** @param {Record<string, Preset[]>} presets by their heading in the menu */
  constructor(presets) {
    this.presets = presets;
    for (const key of ifAllowed(() => Object.keys(localStorage).sort()) ?? []) this.takeIn(key);
  }

  /** @param {string | undefined} name */
  find(name) {
    const preset = Object.values(this.presets)
      .flat()
      .find(({ title }) => title === name);
    if (preset) return new Work(preset.title, preset.scene, preset);
    return this.works.find((work) => work.name === name);
  }

  /** Puts a new document on the shelf, under a name that no other has.
   * @param {Work} work @param {string} name */
  add(work, name) {
    work.name = name;
    for (let count = 2; this.find(work.name); count++) work.name = `${name} ${count}`;
    this.works.push(work);
    this.keep(work);
  }

  /** After each change. @param {Work} work */
  keep(work) {
    if (work.scene.title !== work.title) {
      if (this.works.includes(work)) this.remove(work);
      work.title = work.scene.title;
      this.add(work, work.title ?? "My drawing");
      return;
    }
    if (!this.works.includes(work)) {
      const { name } = work;
      this.add(work, name.startsWith("Empty ") ? name.replace("Empty", "My") : `${name} (edited)`);
      return;
    }
    this.unkept.add(work);
    ifAllowed(() => {
      localStorage.setItem(workKey + work.name, JSON.stringify(work.scene));
      this.unkept.delete(work);
    });
  }

  /** @param {Work} work */
  remove(work) {
    this.works = this.works.filter((other) => other !== work);
    this.unkept.delete(work);
    ifAllowed(() => localStorage.removeItem(workKey + work.name));
  }

  /** Reads a document that an earlier visit or another tab has kept. @param {string} key */
  takeIn(key) {
    const scene = key.startsWith(workKey) && ifAllowed(() => JSON.parse(localStorage[key]));
    if (!scene) return;
    const name = key.slice(workKey.length);
    const known = this.works.find((work) => work.name === name);
    if (known) known.replace(scene);
    else this.works.push(new Work(name, scene));
  }

  /** What this tab showed last, or else any tab. @returns {{name?: string, launch?: string}} */
  get place() {
    return ifAllowed(() => JSON.parse(sessionStorage[placeKey] ?? localStorage[placeKey])) ?? {};
  }

  set place(place) {
    ifAllowed(() => (localStorage[placeKey] = sessionStorage[placeKey] = JSON.stringify(place)));
  }
}
