import { find, numberText } from "./dom.js";

/** @import { App } from "./app.js" */

/** The bar that plays, pauses, steps and scrubs all searches together. */
export class Player {
  playing = false;
  #scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
  #speed = /** @type {HTMLSelectElement} */ (find("#speed"));
  #frame = 0;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    find("#play").onclick = () => this.toggle();
    find("#first").onclick = () => this.goTo(0);
    find("#back").onclick = () => this.goTo(app.step - 1);
    find("#forward").onclick = () => this.goTo(app.step + 1);
    find("#last").onclick = () => this.goTo(Infinity);
    this.#scrubber.oninput = () =>
      this.goTo(Math.round(app.timeline.stepAt(this.#scrubber.valueAsNumber)));
  }

  /** @param {number} step */
  goTo(step) {
    this.#pause();
    this.app.seek(step);
  }

  toggle() {
    const { app } = this;
    if (this.playing) return this.goTo(app.step);
    this.playing = true;
    const { scene } = app;
    // The first step comes at once.
    let place = app.timeline.placeOf((app.step === app.timeline.steps ? 0 : app.step) + 1);
    let last = performance.now();
    const advance = () => {
      const { timeline } = app;
      this.#frame = requestAnimationFrame(advance);
      // Play may be pressed before the steps have come.
      const isWaiting = timeline.length === 0 && (app.busy || app.results.isCutOff);
      if (isWaiting && app.scene === scene) return void (last = performance.now());
      // A small search goes at reading pace, and a large one takes ten seconds.
      const perSecond = Math.max(1.25, timeline.length / 10) * Number(this.#speed.value);
      const now = performance.now();
      place += (perSecond * Math.min(now - last, 250)) / 1000;
      last = now;
      if (app.scene !== scene) return this.goTo(app.step);
      if (place >= timeline.length) return this.goTo(timeline.steps);
      const step = Math.floor(timeline.stepAt(place));
      if (step !== app.step) app.seek(step);
    };
    advance();
    app.announce("frame");
  }

  paint() {
    const { step, timeline } = this.app;
    const position = `${numberText(step)} / ${numberText(timeline.steps)}`;
    const value = timeline.placeOf(step);
    Object.assign(this.#scrubber, { max: timeline.length, value, ariaValueText: position });
    const ends = timeline.marks.slice(1, -1).map(([, place]) => new Option("", String(place)));
    find("#ends").replaceChildren(...ends);
    find("#play").textContent = this.playing ? "Pause" : "Play";
    find("#position").textContent = position;
    // The bar must not change its length under the pointer.
    find("#position").style.minWidth = `${2 * numberText(timeline.steps).length + 3}ch`;
    // A screen reader follows single steps, but could not keep up with playing.
    for (const line of document.querySelectorAll(".step"))
      line.ariaLive = this.playing ? "off" : "polite";
  }

  #pause() {
    this.playing = false;
    cancelAnimationFrame(this.#frame);
  }
}
