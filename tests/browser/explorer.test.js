// The page gives the results that the program gives.

import assert from "node:assert/strict";

import { colours } from "../../experiments/explorer/page/palette.js";
import { pageTests } from "./explorer.js";

const inPage = pageTests();

inPage("a drawn graph has the same results in the page and in pathlab run", async (explorer) => {
  await explorer.choose("Graph", "Empty drawing");
  for (const spot of [
    [150, 250],
    [400, 100],
    [400, 400],
    [650, 250],
    [850, 250],
  ])
    await explorer.click(spot);
  for (const [from, to] of ["ab", "ac", "bd", "cd", "de"]) await explorer.drag(from, to);
  assert.equal(await explorer.text("#size"), "5 nodes, 5 edges");
  await explorer.click("e", "right");
  const [before] = await explorer.results();

  await explorer.clickEdge("a", "b");
  await explorer.type("edge weight", "0.25");
  await explorer.click("d");
  await explorer.type("weight to b", "2");
  await explorer.type("weight to e", "4");
  await explorer.choose("algorithm", "dijkstra");
  assert.notEqual(before.cost, "6.25");
  assert.deepEqual(await explorer.verdicts(), ["optimal 6.25"]);

  assert.equal(await explorer.text(".step"), "Ready to start.");
  await explorer.push("Step forward");
  await explorer.push("Step forward");
  assert.equal(await explorer.text(".step"), "Step 2: expands b with g=0.25.");
  assert.equal(await explorer.colourOf("a"), colours.closed[0]);
  assert.equal(await explorer.colourOf("d"), colours.open[0]);
  await explorer.push("Step back");
  assert.equal(await explorer.text(".step"), "Step 1: expands a with g=0.");
  assert.equal(await explorer.colourOf("d"), colours.paper);
  await explorer.push("Last step");
  const [{ expanded }] = await explorer.results();
  assert.equal(await explorer.text(".step"), `Step ${expanded}: expands e with g=6.25. Done.`);

  await explorer.push("Compare");
  await explorer.push("Compare");
  assert.equal((await explorer.results()).length, 3);
  assert.deepEqual(await explorer.results(), await explorer.resultsOfRun());
});

inPage("names stay text, in the page and in the saved suite", async (explorer) => {
  const names = { s: "<script>", d: "<img src=x onerror=alert(1)>", u: "null", t: "é: #[010] 🙂" };
  for (const [old, name] of Object.entries(names)) {
    await explorer.click(old);
    await explorer.type("name", name);
    assert.equal(await explorer.text("#inspector h2"), `Node ${name}`);
  }
  await explorer.push("Step forward");
  assert.match(await explorer.text(".step"), /^Step 1: expands <script> with g=0 h=11 f=11\.$/);
  assert.equal(await explorer.page.locator("body script, main img, aside img").count(), 0);
  assert.deepEqual(await explorer.verdicts(), ["optimal 15"]);
  assert.deepEqual(await explorer.results(), await explorer.resultsOfRun());
});

inPage("each example shows what its caption says", async (explorer) => {
  await explorer.choose("Graph", "A trap");
  const [astar, greedy] = await explorer.results();
  assert.deepEqual([astar.status, greedy.status], ["optimal", "suboptimal"]);
  assert.ok(Number(greedy.expanded) < Number(astar.expanded));

  await explorer.choose("Graph", "A node must be reopened");
  assert.deepEqual(await explorer.verdicts(), ["optimal 5", "suboptimal 6"]);
  assert.equal(await explorer.text(".flaw", explorer.pane()), "h has 1 inconsistent arc.");
  assert.deepEqual(await explorer.results(), await explorer.resultsOfRun());
  await explorer.page.getByLabel("Step", { exact: true }).fill("4");
  await explorer.settle();
  assert.match(await explorer.text(".step", explorer.pane()), /expands b again with g=2/);

  await explorer.choose("Graph", "The first meeting is not the best");
  assert.deepEqual(await explorer.verdicts(), ["wrong 8", "optimal 7"]);

  await explorer.choose("Graph", "An overestimate loses the best path");
  assert.deepEqual(await explorer.verdicts(), ["suboptimal 8", "optimal 6"]);
  assert.match(await explorer.text(".flaw"), /^h has 1 inadmissible node/);
  await explorer.click("a");
  await explorer.type("h", "3");
  assert.deepEqual(await explorer.verdicts(), ["optimal 6", "optimal 6"]);
  assert.equal(await explorer.page.locator(".flaw").count(), 0);
});

inPage("nodes move, go and come back, and h can be typed", async (explorer) => {
  await explorer.drag("d", [480, 200]);
  const [moved, wanted] = [await explorer.place("d"), await explorer.place([480, 200])];
  assert.ok(Math.hypot(moved[0] - wanted[0], moved[1] - wanted[1]) < 6);
  await explorer.click("v");
  await explorer.push("Delete");
  assert.deepEqual(await explorer.verdicts(), ["optimal 15"]);
  await explorer.click("c");
  await explorer.type("h", "50");
  assert.deepEqual(await explorer.verdicts(), ["suboptimal 18"]);
  for (let edit = 0; edit < 3; edit++) await explorer.push("Undo");
  assert.equal(await explorer.text("#size"), "9 nodes, 13 edges");
  assert.ok(await explorer.page.getByRole("button", { name: "Undo" }).isDisabled());
  await explorer.push("Redo");
  assert.deepEqual(await explorer.place("d"), moved);
});

inPage("painted walls are searched round, and saved", async (explorer) => {
  await explorer.choose("Graph", "Empty grid");
  await explorer.choose("moves", "4");
  assert.deepEqual(await explorer.verdicts(), ["optimal 24"]);
  await explorer.drag("15,8", "15,14");
  assert.deepEqual(await explorer.verdicts(), ["optimal 32"]);
  assert.deepEqual(await explorer.results(), await explorer.resultsOfRun());
  await explorer.click("15,11");
  assert.deepEqual(await explorer.verdicts(), ["optimal 24"]);
});

inPage("generated graphs give what pathlab run gives", async (explorer) => {
  const titles = await explorer.page.locator("#graph option").allTextContents();
  for (const title of titles.filter((one) => one.startsWith("Generated: "))) {
    await explorer.choose("Graph", title);
    if (/road|geometric/.test(title)) await explorer.type("nodes", "1500");
    await explorer.push("Last step");
    assert.deepEqual(await explorer.results(), await explorer.resultsOfRun(), title);
  }
});

inPage("every heuristic in the menu that suits a graph runs", async (explorer) => {
  const names = await explorer.page.getByLabel("heuristic").locator("option").allTextContents();
  assert.ok(names.length > 5);
  for (const name of names.reverse()) {
    await explorer.choose("heuristic", name);
    await explorer.press("End");
    const [{ status, expanded }] = await explorer.results();
    assert.match(status, /^(sub)?optimal$/, name);
    assert.equal(await explorer.text("#position"), `${expanded} / ${expanded}`, name);
  }
});
