// A course's exercises can be entered and followed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { pageTests, written } from "./explorer.js";

const inPage = pageTests();
const romania = fileURLToPath(new URL("romania.yaml", import.meta.url));

/** The nodes that a pane says it expands, step by step. */
async function orderInPage(explorer, place = 0) {
  const names = [];
  await explorer.press("Home");
  for (let text = ""; !text.endsWith("Done.");) {
    await explorer.press("ArrowRight");
    text = await explorer.text(".step", explorer.pane(place));
    names.push(text.match(/expands (.*) with/)[1]);
  }
  return names.join(", ");
}

function orderOfSolve(file, algorithm) {
  const words = ["solve", file, "--steps", "--format", "markdown", "--algorithm", algorithm];
  const steps = String(spawnSync(process.env.PATHLAB, words).stdout).matchAll(
    /^\| \d+ \| (\w.*?) \|/gm,
  );
  return [...steps].map(([, name]) => name).join(", ");
}

inPage(
  "Romania is searched in the textbook's order, and no name hides a weight",
  async (explorer) => {
    await explorer.open(romania);
    for (const [place, algorithm, order] of [
      [0, "astar", "Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti, Bucharest"],
      [1, "greedy", "Arad, Sibiu, Fagaras, Bucharest"],
    ]) {
      assert.equal(await orderInPage(explorer, place), order);
      assert.equal(orderOfSolve(romania, algorithm), order);
    }
    await explorer.page.getByLabel("Close this search").last().click();
    await explorer.settle();
    const texts = await explorer.canvasTexts();
    const { nodes, edges } = (await explorer.scene()).graph;
    assert.equal(texts.filter(({ text }) => /^\d+$/.test(text)).length, edges.length);
    for (const { name } of nodes) {
      const one = texts.find(({ text }) => text === name) ?? assert.fail(`${name} is missing`);
      const covers = (other) =>
        Math.abs(one.x - other.x) < (one.width + other.width) / 2 && Math.abs(one.y - other.y) < 11;
      assert.deepEqual(texts.filter(covers), [one]);
    }
  },
);

inPage("a new drawing breaks ties by name, and says so", async (explorer) => {
  await explorer.choose("Graph", "Empty drawing");
  const nodes = {
    S: [100, 220, 4],
    A: [300, 100, 3],
    B: [300, 340, 3],
    C: [560, 340, 1],
    D: [560, 100, 1],
    G: [800, 220, 0],
  };
  for (const [name, [x, y, h]] of Object.entries(nodes)) {
    await explorer.click([x, y]);
    await explorer.type("name", name);
    await explorer.type("h", String(h));
  }
  for (const [from, to, weight] of ["SA1", "SB1", "AD2", "BC2", "CG1", "DG1"]) {
    await explorer.drag(from, to);
    await explorer.press(weight, "Enter");
  }
  await explorer.type("title", "Week 3: ties");
  const unfinished = await explorer.save();
  const { status, stderr } = spawnSync(process.env.PATHLAB, [
    "run",
    unfinished,
    "--out",
    `${unfinished}.out`,
  ]);
  assert.deepEqual([status, /has no goal/.test(stderr)], [2, true], String(stderr));

  await explorer.click("G", "right");
  assert.match(await explorer.text(".rule"), /Ties go to the first name in the alphabet\.$/);
  assert.equal(await orderInPage(explorer), "S, A, B, C, D, G");
  const file = await explorer.save();
  assert.match(file, /week-3-ties\.yaml$/);
  assert.equal(orderOfSolve(file, "astar"), "S, A, B, C, D, G");

  await explorer.choose("algorithm", "focal");
  await explorer.choose("algorithm", "dijkstra");
  await explorer.push("Compare");
  assert.deepEqual(
    (await explorer.scene()).searches.map(({ ties }) => ties),
    ["name", "name"],
  );
  await explorer.visit();
  const kept = explorer.page.locator('optgroup[label="Your work"] option');
  assert.deepEqual(await kept.allTextContents(), ["Week 3: ties"]);
});

inPage("a dead end, a long count, and nodes with the names of keys", async (explorer) => {
  const suite = `graphs: {directed: true, edges: [[s, file, 1], [s, command, 1], [command, t, 1]]}
queries: {pairs: [[s, t]]}
algorithms: {algorithm: astar, heuristic: {type: table, values: {file: .inf, command: 1}}}`;
  await explorer.open(written("keys.yaml", suite));
  assert.deepEqual(await explorer.typedH(), { s: "", file: ".inf", command: "1", t: "" });
  await explorer.click("file");
  await explorer.type("h", "∞");
  assert.equal(await orderInPage(explorer), "s, command, t");
  assert.equal(await explorer.text("#inspector li"), "astar: openg=1 h=∞ f=∞");
  assert.equal(await explorer.page.locator(".flaw, [aria-invalid=true]").count(), 0);

  await explorer.pane().locator("summary").click();
  await explorer.type("max expansions", "100,000");
  assert.deepEqual(await explorer.results(), await explorer.resultsOfRun());
  await explorer.choose("algorithm", "jps");
  assert.match(
    await explorer.text(".error"),
    /needs a grid, and this graph is not a grid; choose /,
  );
});

inPage("RBFS shows its backed-up values, and IDA* only its path as closed", async (explorer) => {
  const suite = `graphs: {edges: [[S, C, 7], [S, B, 6], [S, A, 7], [C, D, 6], [B, D, 6], [A, X, 6], [D, G, 7]]}
queries: {pairs: [[S, G]]}
algorithms: {algorithm: rbfs, heuristic: {type: table, values: {S: 7, C: 4, B: 4, A: 5, D: 2, X: inf}}}`;
  await explorer.open(written("backed-up.yaml", suite));
  const shown = async (name) => {
    await explorer.click(name);
    return explorer.text("#inspector li");
  };
  await explorer.press("Home", ...Array(4).fill("ArrowRight"));
  assert.equal(await shown("C"), "rbfs: openg=7 h=4 f=11 F=15");
  assert.equal(await shown("A"), "rbfs: openg=7 h=5 f=12 F=∞");
  assert.match(await shown("X"), /^rbfs: dropped/);

  await explorer.choose("algorithm", "ida-star");
  await explorer.click("S");
  await explorer.press("End");
  assert.match(await shown("B"), /^ida-star: closed/);
  assert.match(await shown("A"), /^ida-star: dropped/);
});

inPage("Compare keeps the whole of a drawing in view", async (explorer) => {
  await explorer.choose("Graph", "Empty drawing");
  for (const x of [60, 900]) await explorer.click([x, 200]);
  await explorer.push("Compare");
  await explorer.push("Compare");
  const seen = await explorer.page.evaluate(() =>
    [0, 1].map((node) => app.view.camera.sees(app.view.shape.position(node), 20)),
  );
  assert.deepEqual(seen, [true, true]);
});
