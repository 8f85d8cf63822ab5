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
    this.#scrubber.oninput = () => this.goTo(this.#scrubber.valueAsNumber);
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
    // The first step comes at once.
    let position = (app.step === app.steps ? 0 : app.step) + 1;
    let last = performance.now();
    const advance = () => {
      // A small search goes at reading pace, and a large one takes ten seconds.
      const perSecond = Math.max(1.25, app.steps / 10) * Number(this.#speed.value);
      const now = performance.now();
      position += (perSecond * Math.min(now - last, 250)) / 1000;
      last = now;
      if (position >= app.steps) return this.goTo(app.steps);
      if (Math.floor(position) !== app.step) app.seek(Math.floor(position));
      this.#frame = requestAnimationFrame(advance);
    };
    advance();
    app.announce("frame");
  }

  paint() {
    const { step, steps } = this.app;
    Object.assign(this.#scrubber, { max: steps, value: step });
    find("#play").textContent = this.playing ? "Pause" : "Play";
    find("#position").textContent = `${numberText(step)} / ${numberText(steps)}`;
    // A screen reader follows single steps, but could not keep up with playing.
    for (const line of document.querySelectorAll(".step"))
      line.ariaLive = this.playing ? "off" : "polite";
  }

  #pause() {
    this.playing = false;
    cancelAnimationFrame(this.#frame);
  }
}
