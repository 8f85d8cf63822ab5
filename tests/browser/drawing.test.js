// Drawing does what people expect, by mouse, keyboard and touch.

import assert from "node:assert/strict";

import { colours } from "../../experiments/explorer/page/palette.js";
import { pageTests } from "./explorer.js";

const inPage = pageTests();

const edgesOf = async (explorer) =>
  (await explorer.scene()).graph.edges.map(
    ({ from, to, weight, oneWay }) => `${from}${oneWay ? ">" : "-"}${to} ${weight}`,
  );

inPage("each edge has its own direction, and none hides under another", async (explorer) => {
  await explorer.choose("Graph", "The first meeting is not the best");
  await explorer.clickEdge("a", "b");
  await explorer.page.getByLabel("One way", { exact: true }).check();
  await explorer.settle();
  assert.equal((await explorer.verdicts())[1], "optimal 7");
  await explorer.push("Flip");
  assert.deepEqual(await edgesOf(explorer), ["s-m 4", "m-t 4", "s-a 3", "b>a 1", "b-t 3"]);
  assert.equal((await explorer.verdicts())[1], "optimal 8");

  await explorer.drag("a", "b");
  await explorer.press("0", ".", "5", "Enter");
  assert.deepEqual((await edgesOf(explorer)).slice(3), ["b>a 1", "b-t 3", "a>b 0.5"]);
  const shown = await explorer.canvasTexts();
  const [there, back] = ["0.5", "1"].map((weight) => shown.find(({ text }) => text === weight));
  assert.ok(Math.abs(there.y - back.y) > 20);
  assert.equal((await explorer.verdicts())[1], "optimal 6.5");
  assert.deepEqual((await explorer.results())[1], (await explorer.resultsOfRun())[1]);

  await explorer.press("d");
  assert.match(await explorer.text("#error"), /b → a leads back already/);
  await explorer.drag("m", "s");
  assert.match(await explorer.text("#error"), /leads from m to s already/);
  assert.equal((await edgesOf(explorer)).length, 6);
});

inPage("keys reach the page after a box, a menu or a button", async (explorer) => {
  const { page } = explorer;
  const before = await edgesOf(explorer);
  await explorer.clickEdge("d", "v");
  await explorer.press("2", "Enter");
  assert.ok((await edgesOf(explorer)).includes("d-v 2"));
  await explorer.press("Control+z");
  assert.deepEqual(await edgesOf(explorer), before);

  await explorer.press("9", "Escape");
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "CANVAS");
  assert.deepEqual(await edgesOf(explorer), before);
  await explorer.press("Delete");
  assert.deepEqual(
    await edgesOf(explorer),
    before.filter((edge) => edge !== "d-v 7"),
  );

  await explorer.click("u");
  await page.getByLabel("weight to t").fill("1");
  await explorer.press("Tab", "Shift+Tab", "Control+z");
  assert.ok((await edgesOf(explorer)).includes("u-t 5"));

  await page.getByLabel("algorithm").click();
  await explorer.press("Escape");
  await page.getByLabel("algorithm").focus();
  await explorer.choose("algorithm", "dijkstra");
  await explorer.press("a", "g");
  const scene = await explorer.scene();
  assert.deepEqual([scene.searches[0].algorithm, scene.goal], ["dijkstra", "f"]);

  await explorer.push("Compare");
  await explorer.press(" ");
  assert.equal(await explorer.text("#play"), "Pause");
  assert.equal((await explorer.scene()).searches.length, 2);

  // A control that was reached by Tab keeps its keys.
  await page.locator("#undo").focus();
  await explorer.press("Tab", " ");
  assert.equal((await explorer.scene()).searches.length, 3);
});

inPage(
  "a click that finishes typing, closes a menu or hits a label adds no node",
  async (explorer) => {
    const { page } = explorer;
    const blank = [960, 60];
    await explorer.click("a");
    await page.getByLabel("name", { exact: true }).fill("z");
    await explorer.click(blank);
    await explorer.pane().locator("summary").click();
    await explorer.click(blank);
    assert.equal(await page.locator(".more[open]").count(), 0);
    await page.getByLabel("heuristic").click();
    await explorer.click(blank);
    const { x, y } = (await explorer.canvasTexts()).find(({ text }) => text === "h=7");
    await explorer.click([x, y]);
    assert.equal(await explorer.text("#inspector h2"), "Node d");
    assert.equal(await explorer.text("#size"), "9 nodes, 13 edges");
    assert.equal((await explorer.scene()).graph.nodes[1].name, "z");
    await explorer.click(blank);
    assert.equal(await explorer.text("#size"), "10 nodes, 13 edges");
  },
);

inPage("Tab, finding a node and the Graph menu leave the keys their meaning", async (explorer) => {
  const { page } = explorer;
  await explorer.click("a");
  await page.getByLabel("weight to s").focus();
  await explorer.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "weight to c");
  await explorer.press("Tab", "Backspace", "Tab", "Backspace");
  assert.equal(await explorer.text("#size"), "9 nodes, 13 edges");

  await explorer.click("a");
  await explorer.press("c", "/", "t", "Enter", "c");
  assert.match((await edgesOf(explorer)).at(-1), /^a-t /);

  await page.locator("#remove").focus();
  await explorer.press("Shift+Tab", "e", "a");
  assert.deepEqual(
    [await page.locator("#graph").inputValue(), await explorer.text("#size")],
    ["My drawing", "1 node, 0 edges"],
  );
});

inPage("the keyboard alone draws a graph and plays it", async (explorer) => {
  await explorer.choose("Graph", "Empty drawing");
  await explorer.press("a", "a", "a", "a", "a", "g");
  const { nodes } = (await explorer.scene()).graph;
  nodes.slice(2).forEach((node, place) => {
    const [one, other] = [nodes[place], nodes[place + 1]];
    const area = (other.x - one.x) * (node.y - one.y) - (other.y - one.y) * (node.x - one.x);
    assert.ok(Math.abs(area) > 1, `${one.name}, ${other.name} and ${node.name} are on a line`);
  });
  assert.deepEqual(await explorer.verdicts(), ["unreachable "]);
  await explorer.press("c", "n", "c", "1", "2", "Enter");
  assert.deepEqual(await explorer.verdicts(), ["optimal 12"]);
  await explorer.press("f");
  assert.deepEqual(await edgesOf(explorer), ["a>e 12"]);
  await explorer.press(" ");
  await explorer.page.getByText("Done.").waitFor();
  await explorer.press("ArrowLeft");
  assert.equal(await explorer.text("#position"), "1 / 2");
});

inPage(
  "the start and the goal are dragged by their marks, but not onto a wall",
  async (explorer) => {
    await explorer.choose("Graph", "A trap");
    const markOf = async (letter) => {
      const { x, y } = (await explorer.canvasTexts()).find(({ text }) => text === letter);
      return [x, y];
    };
    const [mark, cell] = [await explorer.place(await markOf("G")), await explorer.place("27,11")];
    assert.ok(Math.hypot(mark[0] - cell[0], mark[1] - cell[1]) < 1);

    const { graph } = await explorer.scene();
    await explorer.drag(await markOf("G"), "21,11");
    assert.equal(await explorer.text("#error"), "The goal cannot stand on a wall.");
    await explorer.click("21,12", "right");
    assert.equal((await explorer.scene()).goal, "27,11");
    await explorer.drag(await markOf("G"), "18,11");
    await explorer.drag(await markOf("S"), "8,11");
    assert.deepEqual(await explorer.verdicts(), ["optimal 10", "optimal 10"]);
    assert.deepEqual((await explorer.scene()).graph, graph);

    await explorer.choose("Graph", "A first search");
    await explorer.drag(await markOf("goal"), "d");
    assert.deepEqual(await explorer.verdicts(), ["optimal 4"]);
  },
);

inPage("selecting a node leaves its inadmissible mark in sight", async (explorer) => {
  await explorer.choose("Graph", "An overestimate loses the best path");
  await explorer.click("a");
  assert.equal(await explorer.colourOf("a", [22, 2]), colours.flaw);
  assert.equal(await explorer.colourOf("a", [26, 0]), colours.selection);
});

const tablet = { hasTouch: true, viewport: { width: 820, height: 1100 } };

inPage(
  "fingers draw a graph, play it, zoom, and paint a grid",
  async (explorer) => {
    const { page } = explorer;
    await explorer.choose("Graph", "Empty drawing");
    for (const spot of [
      [100, 300],
      [250, 100],
      [400, 300],
    ])
      await explorer.touch([spot]);
    await explorer.tap("Make this the goal");
    await explorer.touch(["a", "b"]);
    await explorer.touch(["b", "c"]);
    await explorer.tap("Last step");
    assert.match(await explorer.text(".step"), /^Step 3: expands c .* Done\.$/);

    const [drawn, scale] = [
      await explorer.scene(),
      () => page.evaluate(() => app.view.camera.scale),
    ];
    const before = await scale();
    await explorer.touch(
      [
        [200, 200],
        [150, 200],
      ],
      [
        [300, 200],
        [350, 200],
      ],
    );
    assert.ok(Math.abs((await scale()) / before - 2) < 0.05);
    assert.deepEqual(await explorer.scene(), drawn);

    await explorer.choose("Graph", "Empty grid");
    await explorer.choose("moves", "4");
    await explorer.touch(["15,8", "15,14"]);
    assert.deepEqual(await explorer.verdicts(), ["optimal 32"]);
    await explorer.touch(["27,11", "10,11"]);
    assert.deepEqual(await explorer.verdicts(), ["optimal 7"]);
  },
  tablet,
);

inPage(
  "no tap is lost after a quick stroke",
  async (explorer) => {
    await explorer.choose("Graph", "Empty grid");
    // A browser that takes strokes for flings loses only some of the taps.
    for (let column = 8; column < 20; column++) {
      await explorer.touch([`${column},1`, `${column},9`]);
      await explorer.tap("Last step");
      assert.match(await explorer.text(".step"), /Done\.$/);
      await explorer.tap("First step");
    }
  },
  tablet,
);
