// In a small window nothing is cut off, hidden or out of reach.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";

import { pageTests, written } from "./explorer.js";

const inPage = pageTests();
const phone = { hasTouch: true, viewport: { width: 400, height: 800 } };

inPage(
  "a node's fields are in sight beside the graph",
  async (explorer) => {
    const { page } = explorer;
    for (const width of [400, 760]) {
      await page.setViewportSize({ width, height: 800 });
      await explorer.settle();
      await explorer.touch(["a"]);
      const [picture, h, play] = await Promise.all(
        [page.locator("canvas"), page.getByLabel("h", { exact: true }), page.locator("#play")].map(
          (one) => one.boundingBox(),
        ),
      );
      assert.ok(picture.y >= 0 && picture.y + picture.height <= h.y, `${width}`);
      assert.ok(h.y + h.height <= play.y && play.y + play.height <= 800, `${width}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  },
  phone,
);

inPage(
  "a cell beside the goal can be tapped",
  async (explorer) => {
    await explorer.choose("Graph", "Empty grid");
    await explorer.touch(["26,11"]);
    assert.equal((await explorer.scene()).graph.rows[11].indexOf("@"), 26);
    await explorer.touch(["27,11", "20,11"]);
    assert.equal((await explorer.scene()).goal, "20,11");
  },
  phone,
);

inPage(
  "three panes show all their text, and twins have two names",
  async (explorer) => {
    await explorer.choose("Graph", "A node must be reopened");
    await explorer.push("Compare");
    await explorer.choose("algorithm", "ees", explorer.pane(2));
    await explorer.press("End");
    const cut = await explorer.page
      .locator(".rule, .step, .result")
      .evaluateAll((all) =>
        all.filter((one) => one.scrollHeight > one.clientHeight + 1).map((one) => one.textContent),
      );
    assert.deepEqual(cut, []);
    assert.deepEqual(await explorer.page.locator(".pane .name").allTextContents(), [
      "astar-1",
      "astar-2",
      "ees",
    ]);
  },
  { viewport: { width: 1024, height: 768 } },
);

inPage(
  "a report's wide table keeps its names, and says that there is more",
  async ({ page }) => {
    const suite = written("wide.yaml", "{graphs: {generator: grid, width: 12}, figures: false}");
    spawnSync(process.env.PATHLAB, ["run", suite, "--out", `${suite}.out`]);
    await page.goto(pathToFileURL(`${suite}.out/report.html`).href);
    const [wide, narrow] = [page.locator(".wide").first(), page.locator(".wide").last()];
    const cue = (table) => table.evaluate((one) => getComputedStyle(one, "::before").display);
    const name = wide.locator("td").first();
    const before = await name.boundingBox();
    assert.equal(await cue(wide), "block");
    assert.ok((await wide.evaluate((one) => ((one.scrollLeft = 150), one.scrollLeft))) > 100);
    assert.deepEqual(await name.boundingBox(), before);
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.screenshot();
    assert.equal(await cue(narrow), "none");
  },
  phone,
);
