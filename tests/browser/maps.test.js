// Grids with costs, corner rules and any angle, and grids from images.

import assert from "node:assert/strict";

import { colours } from "../../experiments/explorer/page/palette.js";
import { pageTests, written } from "./explorer.js";

const inPage = pageTests();

inPage("costs are painted, shaded, searched and saved", async (explorer) => {
  await explorer.choose("Graph", "Empty grid");
  await explorer.choose("moves", "4");
  await explorer.type("paint cost", "-1");
  assert.match(await explorer.text("#error"), /a number above 0/);
  await explorer.type("paint cost", "3.5");
  await explorer.drag("15,0", "15,22");
  assert.deepEqual(await explorer.verdicts(), ["optimal 26.5"]);
  assert.equal(await explorer.colourOf("15,3", [0, 0]), colours.dear);
  assert.equal(await explorer.text("#key .costs"), "cost 1 to 3.5");
  assert.deepEqual(await explorer.results(), await explorer.resultsOfRun());
  const painted = await explorer.scene();
  await explorer.open(await explorer.save());
  assert.deepEqual(await explorer.scene(), painted);

  await explorer.choose("Graph", "Generated: grid");
  await explorer.type("width", "31");
  await explorer.type("terrain", "5");
  const generated = await explorer.results();
  await explorer.type("paint cost", "77");
  await explorer.type("find a node", await explorer.page.evaluate(() => app.results.ends.goal));
  await explorer.press("w");
  assert.match(await explorer.text("#inspector h2"), /cost 77$/);
  const more = Number((await explorer.results())[0].cost) - Number(generated[0].cost);
  assert.ok(more >= 36 && more <= 54, `${more}`);
});

inPage("an image is opened as a grid, which takes each corner rule", async (explorer) => {
  await explorer.open(written("pinch.pgm", "P2 3 3 255\n255 0 0\n0 255 200\n0 90 255\n"));
  assert.deepEqual((await explorer.scene()).graph.rows, [".@@", "@..", "@@."]);
  assert.deepEqual(await explorer.verdicts(), ["optimal 2"]);
  for (const [cell, key] of [
    ["0,0", "s"],
    ["2,2", "g"],
  ]) {
    await explorer.type("find a node", cell);
    await explorer.press(key);
  }
  await explorer.choose("corner cutting", "single");
  assert.deepEqual(await explorer.verdicts(), ["unreachable "]);
  await explorer.choose("corner cutting", "always");
  assert.match((await explorer.verdicts())[0], /^optimal 2\.828/);
  assert.deepEqual(await explorer.results(), await explorer.resultsOfRun());
  await explorer.open(written("broken.png", "not a picture"));
  assert.match(await explorer.text("#error"), /^broken\.png/);
});

inPage("at any angle, parents are sight lines and paths turn at corners", async (explorer) => {
  await explorer.choose("Graph", "Empty grid");
  await explorer.drag("15,6", "15,22");
  await explorer.choose("algorithm", "theta-star");
  assert.match(await explorer.text(".error"), /moves “any”/);
  await explorer.choose("moves", "any");
  await explorer.push("Compare");
  await explorer.choose("algorithm", "anya", explorer.pane(1));
  // Over the wall's top: 13 to its left corner, 1 along it, and then 11 across and 5 down.
  const shortest = 13 + 1 + Math.hypot(11, 5);
  assert.ok(Math.abs((await explorer.results())[1].cost - shortest) < 1e-6);
  assert.deepEqual(await explorer.results(), await explorer.resultsOfRun());

  // The selected corner's line to the start crosses the middle of no other node.
  await explorer.page.getByLabel("Paint walls").uncheck();
  await explorer.press("End");
  await explorer.click("12,12");
  assert.equal(await explorer.text("#inspector h2"), "Corner 12,12");
  const [from, to] = [await explorer.place("3,11"), await explorer.place("12,12")];
  const halfway = from.map((part, axis) => (to[axis] - part) / 2);
  assert.equal(await explorer.colourOf("3,11", halfway), colours.open[0]);
});
