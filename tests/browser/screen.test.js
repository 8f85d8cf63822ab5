// The screen tells the truth, and can be read.

import assert from "node:assert/strict";

import { explore, pageTests, written } from "./explorer.js";

const inPage = pageTests();

async function setMore(explorer, option, value, pane = explorer.pane()) {
  await pane.locator("summary").click();
  await explorer.type(option, value, pane);
  await explorer.press("Escape");
}

inPage("IDA* shows its iterations, and the last step of each", async (explorer) => {
  await explorer.choose("algorithm", "ida-star");
  assert.equal(await explorer.text(".rounds"), "3 iterations, with bounds 11, 13.94, 15.");
  await explorer.click("d");
  await explorer.press("ArrowRight", "ArrowRight");
  assert.equal(
    await explorer.text(".step"),
    "Step 2, iteration 1, bound=11: expands d with g=4 h=7 f=11.",
  );
  assert.equal(await explorer.text("#inspector li"), "ida-star: closedg=4 h=7 f=11");
  await explorer.press("ArrowRight");
  assert.match(await explorer.text(".step"), /^Step 3, iteration 2, bound=13.94: expands s again/);
});

inPage(
  "a search says which limit stopped it, and leaves a short one its room",
  async (explorer) => {
    await explorer.choose("Graph", "A trap");
    await setMore(explorer, "max expansions", "5000");
    await explorer.choose("algorithm", "ida-star", explorer.pane());
    await explorer.press("End");
    assert.match(
      await explorer.text(".step", explorer.pane()),
      /Stopped at your limit of 5000 expansions\.$/,
    );

    const { expanded } = (await explorer.results())[1];
    const bar = explorer.page.getByLabel("Step", { exact: true });
    await bar.fill(String(Number(await bar.getAttribute("max")) / 3));
    await explorer.settle();
    assert.equal(await explorer.text("#position"), `${expanded} / 5,000`);

    await setMore(explorer, "max seconds", "0.000001");
    assert.match(await explorer.text(".verdict", explorer.pane()), /your limit of \S+ seconds/);
    await setMore(explorer, "max seconds", "60");
    assert.match(await explorer.text(".error"), /'max_seconds' must be a number from .* to 10,/);
  },
);

inPage("notes, captions and errors are about the graph on show", async (explorer) => {
  assert.match(await explorer.text(".note", explorer.pane()), /^h is the straight-line distance;/);
  assert.match(await explorer.text("#caption"), /^A\* always expands/);
  await explorer.choose("algorithm", "greedy");
  assert.equal(await explorer.text("#caption"), "");
  await explorer.push("Undo");
  assert.match(await explorer.text("#caption"), /^A\* always expands/);

  await explorer.choose("Graph", "Generated: grid");
  await explorer.type("obstacles", "0.3");
  assert.equal(
    await explorer.text("#notes"),
    "“obstacles” is not used: it counts only when layout is random.",
  );

  await explorer.choose("Graph", "Generated: martelli");
  await explorer.type("n", "1");
  assert.match(await explorer.text("#error"), /^'n' must be a whole number from 2/);
  assert.deepEqual([await explorer.text("#size"), await explorer.canvasTexts()], ["", []]);
  assert.equal(await explorer.text(".result"), "");

  await explorer.choose("Graph", "Generated: road");
  for (const nodes of ["1e9", "2e6", "many"]) {
    await explorer.type("nodes", nodes);
    assert.match(await explorer.text("#error"), /(at most|from 2 to) 1048576\b/);
  }
});

inPage("no label covers another, on a dense graph or on two-way roads", async (explorer) => {
  for (const [title, option, value] of [
    ["Generated: geometric", "degree", "14"],
    ["Generated: road", "metric", "distance"],
  ]) {
    await explorer.choose("Graph", title);
    await explorer.type("nodes", "300");
    await (option === "degree" ? explorer.type(option, value) : explorer.choose(option, value));
    await explorer.push("Last step");
    await explorer.type("find a node", await explorer.page.evaluate(() => app.results.ends.goal));
    const texts = await explorer.canvasTexts();
    // Names are on their nodes, wherever those are.
    const labels = texts.filter(({ text }) => /[=.]/.test(text));
    assert.ok(labels.length > 10, title);
    for (const one of labels) {
      const covered = texts.find(
        (other) =>
          other !== one &&
          Math.abs(one.x - other.x) < (one.width + other.width) / 2 &&
          Math.abs(one.y - other.y) < 11,
      );
      assert.equal(covered, undefined, `${title}: ${one.text}`);
    }
  }
});

inPage(
  "three panes in a small window leave room for their maps",
  async (explorer) => {
    await explorer.push("Compare");
    await explorer.push("Compare");
    const { width, height } = await explorer.pane(2).locator("canvas").boundingBox();
    assert.ok(width >= 250 && height >= 250, `${width} x ${height}`);
    assert.equal(await explorer.page.evaluate(() => document.body.scrollHeight), 640);
  },
  { viewport: { width: 1024, height: 640 } },
);

inPage("a fine maze is evenly grey, and fewer expansions take less ink", async (explorer) => {
  const rows = Array.from({ length: 401 }, (_, y) =>
    y % 2 === 0 ? ".".repeat(401) : y % 4 === 1 ? "@".repeat(400) + "." : "." + "@".repeat(400),
  );
  const suite = {
    graphs: { generator: "painted", rows },
    queries: { pairs: [["0,0", "0,280"]] },
    algorithms: ["astar", "jps", "greedy"],
  };
  await explorer.open(written("maze.yaml", JSON.stringify(suite)));
  const [[left, top], [, bottom]] = await explorer.page.evaluate(() =>
    [20, 380].map((y) => Object.values(app.view.camera.toPixel({ x: 200, y }))),
  );
  const reds = await explorer
    .pane()
    .locator("canvas")
    .evaluate(
      (canvas, [x, y, height]) =>
        [...canvas.getContext("2d").getImageData(x, y, 1, height).data].filter(
          (_, place) => place % 4 === 0,
        ),
      [left, top, bottom - top],
    );
  assert.ok(Math.max(...reds) - Math.min(...reds) < 8, `${reds}`);

  await explorer.choose("Graph", "Generated: grid");
  await explorer.choose("layout", "maze");
  await explorer.type("width", "301");
  await explorer.push("Compare");
  await explorer.push("Compare");
  await explorer.choose("algorithm", "jps", explorer.pane(1));
  await explorer.press("End");
  // How much bluer than red the picture is.
  const inks = await explorer.page.locator("canvas").evaluateAll((all) =>
    all.map((canvas) =>
      canvas
        .getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height)
        .data.reduce((sum, byte, place) => sum + [-byte, 0, byte, 0][place % 4], 0),
    ),
  );
  const [astar, jps] = await explorer.results();
  assert.ok(Number(jps.expanded) < Number(astar.expanded) && inks[1] < inks[0], `${inks}`);
});

inPage("a query that is picked comes into view", async (explorer) => {
  const suite = `{graphs: {generator: grid, width: 60, obstacles: 0}, queries: {pairs: [["1,1", "3,3"], ["50,40", "58,58"]]}}`;
  await explore(explorer, written("far.yaml", suite), async () => {
    await explorer.type("find a node", "1,1");
    await explorer.choose("query", "1");
    const { width, height } = await explorer.pane().locator("canvas").boundingBox();
    const marks = (await explorer.canvasTexts()).filter(
      ({ text, x, y }) => /^[SG]$/.test(text) && x > 0 && x < width && y > 0 && y < height,
    );
    assert.equal(marks.length, 2);
  });
});

inPage("a guide that is not chosen is shown as none", async (explorer) => {
  await explorer.choose("algorithm", "ees");
  await explorer.pane().locator("summary").click();
  assert.equal(await explorer.page.getByLabel("guide", { exact: true }).inputValue(), "");
  await explorer.choose("guide", "perfect");
  await explorer.choose("guide", "");
  assert.deepEqual((await explorer.scene()).searches, [{ algorithm: "ees" }]);
});

inPage("an anytime search's path improves as it is played", async (explorer) => {
  await explorer.choose("Graph", "Generated: road");
  await explorer.type("nodes", "600");
  await explorer.choose("algorithm", "anytime-astar");
  await explorer.type("weight", "5");
  const [{ cost, expanded }] = await explorer.results();
  const said = new Set();
  for (let tenth = 0; tenth <= 10; tenth++) {
    await explorer.page.evaluate((step) => app.seek(step), Math.round((expanded * tenth) / 10));
    await explorer.settle();
    said.add((await explorer.text(".step")).match(/Path: (\S+), /)?.[1].replace(",", ""));
  }
  const [none, ...costs] = said;
  assert.equal(none, undefined);
  assert.ok(costs.length > 1 && costs.slice(1).every((one, place) => +one < +costs[place]));
  assert.equal(Number(costs.at(-1)), Number(Number(cost).toFixed(2)));
  assert.match(await explorer.text(".step"), /the best\. Done\.$/);

  await explorer.choose("heuristic", "moves");
  await explorer.press("End");
  assert.match(await explorer.text(".step"), /with no promise/);
});

inPage("a lost path is explained, and the map of errors has magnitudes", async (explorer) => {
  await explorer.choose("Graph", "An overestimate loses the best path");
  assert.match(
    await explorer.text("#audit li"),
    /^search 1, astarThe culprit is a, .* overestimate\. Its estimate is 7, but its true distance is 3\.$/,
  );
  await explorer.page.getByLabel("colour by h / true distance").check();
  await explorer.settle();
  assert.equal(await explorer.colourOf("a"), "#a83a0c");
  assert.equal(await explorer.colourOf("b"), "#d3e8f5");
  assert.equal(await explorer.page.locator("#error-scale li:visible").count(), 10);
  await explorer.click("a");
  assert.match(await explorer.text("#inspector ul"), /h is 2\.3333 × the true distance/);
});
