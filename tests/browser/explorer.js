// Starts `pathlab explore` and Chromium, and works the page as a user would.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const { PATHLAB, CHROMIUM } = process.env;

/** Starts the server alone, and gives its process and its address. */
export async function serve(...words) {
  const server = spawn(PATHLAB, ["explore", ...words], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(server.stdout), "line");
  return { server, address };
}

export async function start(...words) {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu"] });
  const { server, address } = await serve(...words);
  return {
    async open(viewport = { width: 1280, height: 800 }) {
      const explorer = new Explorer(await browser.newPage({ viewport }));
      await explorer.page.goto(address);
      await explorer.settle();
      return explorer;
    },
    async stop() {
      server.kill();
      await browser.close();
    },
  };
}

class Explorer {
  /** Uncaught errors and dialogs, of which there should be none. */
  troubles = [];

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.troubles.push(error.stack));
    page.on("dialog", (dialog) => this.troubles.push(`dialog: ${dialog.message()}`));
  }

  /** Waits until the page shows the results of the last action. */
  async settle() {
    await this.page.evaluate(async () => {
      const { app } = await import("./main.js");
      const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      do await frame();
      while (app.busy || document.querySelector("main").ariaBusy === "true");
    });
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
    const { x, y } = await this.page.evaluate(async (name) => {
      const { shape, camera } = (await import("./main.js")).app.view;
      return camera.toPixel(shape.position(shape.number(name)));
    }, where);
    return [box.x + x, box.y + y];
  }

  async click(where, button = "left") {
    await this.page.mouse.click(...(await this.place(where)), { button });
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

  /** The colour that the first pane has a little off a node's centre, as "#rrggbb". */
  async colourOf(name) {
    const [x, y] = await this.place(name);
    return this.pane()
      .locator("canvas")
      .evaluate(
        (canvas, [left, top]) => {
          const box = canvas.getBoundingClientRect();
          const { data } = canvas.getContext("2d").getImageData(left - box.x, top - box.y, 1, 1);
          return `#${[...data.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
        },
        [x + 9, y + 9],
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

  /** Saves the suite, gives it to `pathlab run`, and returns the same columns as results(). */
  async resultsOfRun() {
    const folder = mkdtempSync(join(tmpdir(), "pathlab-"));
    try {
      const [download] = await Promise.all([
        this.page.waitForEvent("download"),
        this.push("Save as suite"),
      ]);
      await download.saveAs(join(folder, "saved.yaml"));
      execFileSync(PATHLAB, ["run", "saved.yaml", "--out", "out"], { cwd: folder, stdio: "pipe" });
      const lines = readFileSync(join(folder, "out/runs.csv"), "utf8").trim().split(/\r?\n/);
      const [header, ...rows] = lines.map((line) => line.replace(/"[^"]*"/g, "").split(","));
      const names = "status cost expanded necessary reexpanded generated peak_open".split(" ");
      return rows.map((row) =>
        Object.fromEntries(names.map((name) => [name, row[header.indexOf(name)]])),
      );
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}
