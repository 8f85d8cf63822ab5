// Starts `pathlab explore` and Chromium, and works the page as a user would.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

const { PATHLAB, CHROMIUM } = process.env;

/** Goes when the process ends. Saved files and the program's cache are in it. */
export const scratch = mkdtempSync(join(tmpdir(), "pathlab-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
process.env.PATHLAB_CACHE = scratch;

export function written(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** Goes to an explorer that was started on the file. */
export async function explore(explorer, file, body) {
  const { server, address } = await serve(file);
  try {
    await explorer.visit(address);
    await body(server);
  } finally {
    server.kill();
  }
}

/** Starts the server alone, and gives its process and its address. */
export function serve(...words) {
  return serveOn(["--port", "0"], ...words);
}

export async function serveOn(port, ...words) {
  const stdio = ["ignore", "pipe", "ignore"];
  const server = spawn(PATHLAB, ["explore", ...words, ...port], { stdio });
  const lines = createInterface(server.stdout);
  const [address] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  assert.ok(address, `pathlab explore ${words.join(" ")} did not start`);
  return { server, address };
}

export async function start(...words) {
  const args = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"];
  const browser = await chromium.launch({ executablePath: CHROMIUM, args });
  const { server, address } = await serve(...words);
  return {
    /** In a browser that has kept nothing. */
    async open(options = {}) {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        ...options,
      });
      return new Explorer(await context.newPage()).visit(address);
    },
    async stop() {
      server.kill();
      await browser.close();
    },
  };
}

/** Gives a function like `test`, whose body gets a fresh page. */
export function pageTests(...words) {
  let program;
  before(async () => (program = await start(...words)));
  after(() => program.stop());
  return (name, body, options) =>
    test(name, async () => {
      const explorer = await program.open(options);
      await body(explorer);
      assert.deepEqual(explorer.troubles, []);
      await explorer.page.context().close();
    });
}

/** Runs in the page before its own code, and notes the text that each canvas shows. */
function noteCanvasText() {
  const { prototype } = CanvasRenderingContext2D;
  const { clearRect, fillText } = prototype;
  prototype.clearRect = function (...box) {
    this.canvas.texts = [];
    clearRect.apply(this, box);
  };
  prototype.fillText = function (text, x, y) {
    this.canvas.texts.push({ text, x, y, width: this.measureText(text).width });
    fillText.call(this, text, x, y);
  };
}

export class Explorer {
  /** Uncaught errors, of which there should be none. */
  troubles = [];
  /** Whether the next action comes before the results of the last. */
  isHasty = false;

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.troubles.push(error.stack));
    this.ready = page.addInitScript(noteCanvasText);
  }

  async visit(address = this.page.url()) {
    await this.ready;
    await this.page.goto(address);
    await this.settle();
    return this;
  }

  /** Waits until the page shows the results of the last action. */
  async settle() {
    await this.page.evaluate(async (isHasty) => {
      const { app } = await import("./main.js");
      // For the tests' other questions.
      window.app = app;
      const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      do await frame();
      while (!isHasty && (app.busy || document.querySelector("main").ariaBusy === "true"));
    }, this.isHasty);
  }

  /** Holds each reply back for the milliseconds that `delay` gives, and stops waiting for them. */
  async delayReplies(delay) {
    this.isHasty = true;
    await this.page.route("**/api/*", async (route) => {
      const time = delay();
      // The page may have hung up, or closed.
      const response = await route.fetch().catch(() => {});
      await sleep(time);
      await route.fulfill({ response }).catch(() => {});
    });
  }

  async catchUp() {
    this.isHasty = false;
    await this.settle();
  }

  pane(place = 0) {
    return this.page.locator(".pane").nth(place);
  }

  async choose(label, value, within = this.page) {
    await within.getByLabel(label, { exact: true }).selectOption(value);
    await this.settle();
  }

  async type(label, value, within = this.page) {
    const box = within.getByLabel(label, { exact: true });
    await box.fill(value);
    await box.press("Enter");
    await this.settle();
  }

  async push(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** A node's name, or [x, y] in the first pane, as a place in the window. */
  async place(where) {
    const box = await this.pane().locator("canvas").boundingBox();
    if (Array.isArray(where)) return [box.x + where[0], box.y + where[1]];
    const { x, y } = await this.page.evaluate((name) => {
      const { shape, camera } = app.view;
      return camera.toPixel(shape.position(shape.number(name)));
    }, where);
    return [box.x + x, box.y + y];
  }

  async click(where, button = "left") {
    await this.page.mouse.click(...(await this.place(where)), { button });
    await this.settle();
  }

  async clickEdge(from, to) {
    const [tail, head] = [await this.place(from), await this.place(to)];
    await this.page.mouse.click((tail[0] + head[0]) / 2, (tail[1] + head[1]) / 2);
    await this.settle();
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.place(from)));
    await mouse.down();
    await mouse.move(...(await this.place(to)), { steps: 4 });
    await mouse.up();
    await this.settle();
  }

  /** Each finger goes from its first place to its last. */
  async touch(...fingers) {
    this.screen ??= await this.page.context().newCDPSession(this.page);
    const ways = await Promise.all(
      fingers.map((places) => Promise.all(places.map((place) => this.place(place)))),
    );
    const at = (part) =>
      ways.map(([from, to = from], id) => ({
        id,
        x: from[0] + (to[0] - from[0]) * part,
        y: from[1] + (to[1] - from[1]) * part,
      }));
    // The events carry their own times, so a stroke is as quick on a busy machine as on an idle one.
    const began = Date.now() / 1000;
    const send = (type, seconds, touchPoints) =>
      this.screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints,
        timestamp: began + seconds,
      });
    await send("touchStart", 0, at(0));
    for (const part of ways[0].length > 1 ? [0.5, 1] : [])
      await send("touchMove", part * 0.03, at(part));
    await send("touchEnd", 0.035, []);
    await this.settle();
  }

  async tap(name) {
    await this.page.getByRole("button", { name, exact: true }).tap();
    await this.settle();
  }

  /** The colour that the first pane has a little off a node's centre, as "#rrggbb". */
  async colourOf(name, [right, down] = [9, 9]) {
    const [x, y] = await this.place(name);
    return this.pane()
      .locator("canvas")
      .evaluate(
        (canvas, [left, top]) => {
          const box = canvas.getBoundingClientRect();
          const { data } = canvas.getContext("2d").getImageData(left - box.x, top - box.y, 1, 1);
          return `#${[...data.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
        },
        [x + right, y + down],
      );
  }

  async text(selector, within = this.page) {
    return (await within.locator(selector).textContent()).replace(/\s+/g, " ").trim();
  }

  /** What each pane shows, under the names of runs.csv's columns. */
  results() {
    return this.page.locator(".result").evaluateAll((results) =>
      results.map((result) => ({
        status: result.querySelector(".status")?.textContent,
        ...Object.fromEntries(
          [...result.querySelectorAll("dt")].map((term) => [
            term.textContent.replace(" ", "_"),
            term.nextSibling.title,
          ]),
        ),
      })),
    );
  }

  async verdicts() {
    return (await this.results()).map(({ status, cost }) => `${status} ${cost}`);
  }

  /** What a pane's picture has written on it, and where. */
  canvasTexts(place = 0) {
    return this.pane(place)
      .locator("canvas")
      .evaluate((canvas) => canvas.texts);
  }

  /** The user's document. */
  scene() {
    return this.page.evaluate(() => app.scene);
  }

  async typedH() {
    return Object.fromEntries((await this.scene()).graph.nodes.map(({ name, h }) => [name, h[0]]));
  }

  /** Gives the path of the saved file. */
  async save() {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.push("Save as suite"),
    ]);
    const file = join(mkdtempSync(join(scratch, "saved-")), download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  async open(file) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.push("Open")]);
    await chooser.setFiles(file);
    await this.page.waitForFunction(() => document.querySelector("#chooser").value === "");
    await this.settle();
  }

  /** Saves the suite, gives it to `pathlab run`, and returns the same columns as results(). */
  async resultsOfRun() {
    const file = await this.save();
    const { status, stderr } = spawnSync(PATHLAB, ["run", file, "--out", `${file}.out`]);
    // One example is wrong on purpose.
    assert.equal(
      status,
      Number((await this.page.locator(".status.wrong").count()) > 0),
      `${stderr}`,
    );
    const lines = readFileSync(`${file}.out/runs.csv`, "utf8").trim().split(/\r?\n/);
    const [header, ...rows] = lines.map((line) => line.replace(/"[^"]*"/g, "").split(","));
    const names = "status cost expanded necessary reexpanded generated peak_open".split(" ");
    return rows.map((row) =>
      Object.fromEntries(names.map((name) => [name, row[header.indexOf(name)]])),
    );
  }
}
