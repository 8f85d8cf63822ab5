// The user's work is never lost.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";

import { explore, Explorer, pageTests, serveOn, written } from "./explorer.js";

const inPage = pageTests();

async function drawThreeNodes(explorer) {
  await explorer.choose("Graph", "Empty drawing");
  await explorer.press("a", "c", "Escape", "a", "a");
  await explorer.drag("a", "b");
  await explorer.drag("b", "c");
}

/** Park and Miller's generator: gives a function that picks from a list. */
function picker(seed) {
  return (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
}

const awkwardNames = [
  "7",
  "2",
  "null",
  "a b",
  "x,y",
  "é: #[",
  "__proto__",
  "type",
  "~",
  '"q"',
  "file",
  "command",
];
const amounts = ["0", "3", "2.50", "1e1", "007", "", "-1", "heavy", "inf"];

/** Each does one thing with the mouse and the keys, if there is something to do it to. */
function drawingEdits(explorer, pick) {
  const spot = () => [pick([90, 150, 210, 270]), pick([60, 120, 180, 240, 300])];
  const onNode = (act) => async (scene) => {
    if (scene.graph.nodes.length === 0) return;
    await explorer.type("find a node", pick(scene.graph.nodes).name);
    await act();
  };
  const onEdge = (act) => async (scene) => {
    if (scene.graph.edges.length === 0) return;
    await explorer.page.keyboard.press("Escape");
    for (let count = pick([1, 2, 3]); count > 0; count--) await explorer.page.keyboard.press("e");
    await act();
  };
  return [
    () => explorer.click(spot()),
    onNode(() => explorer.press("a")),
    onNode(() => explorer.press("c", "n", "c")),
    onNode(() => explorer.press("Shift+ArrowUp")),
    onNode(() => explorer.press(pick(["s", "g"]))),
    onNode(() => explorer.press("Delete")),
    onNode(() => explorer.type("name", pick(awkwardNames))),
    onNode(() => explorer.type("h", pick(amounts))),
    onEdge(() => explorer.press(pick(["d", "f"]))),
    onEdge(() => explorer.press("Delete")),
    onEdge(() => explorer.type("edge weight", pick(amounts))),
    ...searchEdits(explorer, pick, ["table", "zero", "max", "noisy"]),
  ];
}

function gridEdits(explorer, pick) {
  const cell = () => `${pick([1, 3, 8, 15, 27])},${pick([2, 6, 11, 20])}`;
  return [
    () => explorer.drag(cell(), cell()),
    () => explorer.click(cell(), "right"),
    () => explorer.choose("moves", pick(["4", "8"])),
    () => explorer.type("paint cost", pick(["", "3", "0.5"])),
    () => explorer.choose("corner cutting", pick(["", "single", "always"])),
    () => explorer.type("diagonal", pick(["1.5", "sqrt2", "long"])),
    ...searchEdits(explorer, pick, ["octile", "landmarks"]),
  ];
}

function searchEdits(explorer, pick, heuristics) {
  const first = () => explorer.pane();
  return [
    () => explorer.choose("algorithm", pick(["astar", "mm", "bidirectional-astar"]), first()),
    () => explorer.choose("heuristic", pick(heuristics), first()),
    () => explorer.type("weight", pick(["1", "1.50", "x"]), first()),
    ({ searches }) => searches.length < 2 && explorer.push("Compare"),
  ];
}

for (const [title, editsOf, seed, count] of [
  ["A first search", drawingEdits, 11, 30],
  ["Empty drawing", drawingEdits, 5, 30],
  ["Empty grid", gridEdits, 3, 10],
]) {
  inPage(`random edits of "${title}" survive undo, reload, and save and open`, async (explorer) => {
    const pick = picker(Number(process.env.SEED ?? seed));
    const edits = editsOf(explorer, pick);
    await explorer.choose("Graph", title);
    const history = [await explorer.scene()];
    const files = [];
    while (history.length <= count) {
      await pick(edits)(history.at(-1));
      const scene = await explorer.scene();
      if (JSON.stringify(scene) === JSON.stringify(history.at(-1))) continue;
      history.push(scene);
      if (history.length % 5 === 1) files.push([await explorer.save(), scene]);
    }

    for (const [key, scenes] of [
      ["Control+z", history.toReversed().slice(1)],
      ["Control+Shift+z", history.slice(1)],
    ]) {
      for (const scene of scenes) {
        await explorer.page.keyboard.press(key);
        assert.deepEqual(await explorer.scene(), scene, key);
      }
    }
    await explorer.visit();
    assert.deepEqual(await explorer.scene(), history.at(-1), "reload");
    for (const [file, scene] of files) {
      await explorer.open(file);
      assert.deepEqual(await explorer.scene(), scene, readFileSync(file, "utf8"));
    }
  });
}

inPage(
  "random edits give the same work when replies are slow and out of order",
  async (explorer) => {
    const workAfterEdits = async () => {
      const pick = picker(Number(process.env.SEED ?? 8));
      // What a click hits depends on the labels, and so on the replies.
      const [, ...edits] = drawingEdits(explorer, pick);
      await explorer.choose("Graph", "A first search");
      await explorer.type("find a node", "t");
      await explorer.press("Shift+ArrowUp");
      await explorer.type("h", "0");
      for (let count = 0; count < 16; count++) await pick(edits)(await explorer.scene());
      await explorer.catchUp();
      const past = await explorer.page.evaluate(() => JSON.stringify(app.work.past));
      return [await explorer.scene(), await explorer.results(), JSON.parse(past)];
    };
    const patient = await workAfterEdits();
    // The first h is typed before any estimate has come.
    const [firstDelays, delay] = [[1500, 1500], picker(1)];
    await explorer.delayReplies(() => firstDelays.pop() ?? delay([700, 20, 200, 400, 0]));
    assert.deepEqual(await workAfterEdits(), patient);
  },
);

inPage("a drawing outlasts an example, a reload in mid-word and a second tab", async (explorer) => {
  await drawThreeNodes(explorer);
  const drawn = await explorer.scene();
  await explorer.choose("Graph", "A trap");
  await explorer.choose("Graph", "Empty drawing");
  await explorer.press("a");
  await explorer.visit();
  assert.equal(await explorer.page.locator("#graph").inputValue(), "My drawing 2");
  await explorer.choose("Graph", "My drawing");
  assert.deepEqual(await explorer.scene(), drawn);

  await explorer.click("b");
  await explorer.page.getByLabel("name", { exact: true }).fill("half");
  await explorer.visit();
  assert.equal((await explorer.scene()).graph.nodes[1].name, "half");

  const other = await new Explorer(await explorer.page.context().newPage()).visit(
    explorer.page.url(),
  );
  await other.press("a");
  await other.page.close();
  await explorer.page.getByText("4 nodes, 2 edges").waitFor();

  explorer.page.once("dialog", (dialog) => dialog.accept());
  await explorer.push("Remove");
  await explorer.visit();
  const kept = explorer.page.locator('optgroup[label="Your work"] option');
  assert.deepEqual(await kept.allTextContents(), ["My drawing 2"]);
});

inPage("the page says so when the browser will not keep the work", async (explorer) => {
  await explorer.page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await explorer.press("a");
  assert.equal(await explorer.text("#error"), "This browser will not keep your work; use Save.");
});

inPage(
  "explore FILE starts on it; a bad value or a stopped server loses nothing",
  async (explorer) => {
    await drawThreeNodes(explorer);
    await explorer.type("weight", "heavy");
    await explorer.click("b");
    await explorer.type("h", "4");
    const saved = await explorer.scene();
    assert.equal(saved.goal, undefined);
    await explore(explorer, await explorer.save(), async (server) => {
      assert.deepEqual(await explorer.scene(), saved);
      await explorer.type("weight", "1");
      await explorer.visit();
      assert.equal((await explorer.scene()).searches[0].weight, undefined);

      server.kill();
      await once(server, "exit");
      await explorer.click("c", "right");
      assert.match(await explorer.text(".error"), /does not answer/);
      const [edited, file] = [await explorer.scene(), await explorer.save()];

      // On the same address, a new file comes before what the browser has kept.
      const { port } = new URL(explorer.page.url());
      const again = await serveOn(["--port", port], file);
      await explorer.visit(again.address).finally(() => again.server.kill());
      assert.match(await explorer.page.locator("#graph").inputValue(), /^Suite: .*edited\.yaml$/);
      assert.deepEqual(await explorer.scene(), edited);
    });
  },
);

inPage("Open takes suites written by hand or by an earlier release", async (explorer) => {
  const released = `graphs:
  - name: drawing
    directed: true
    nodes:
      s: [0, 0]
      t: [9, 0]
    edges:
      - [s, t, 3]
queries: {pairs: [[s, t]]}
algorithms:
  - {name: astar-1, algorithm: astar, heuristic: {type: table, values: {s: 2}}}
  - {name: astar-2, algorithm: astar, heuristic: {type: table, values: {s: 3}}}
`;
  await explorer.open(written("old.yaml", `\ufeff${released.replaceAll("\n", "\r\n")}`));
  assert.deepEqual(await explorer.typedH(), { s: "2", t: "" });
  assert.deepEqual((await explorer.scene()).searches[1].heuristic.values, { s: "3" });
  await explorer.press("a");
  assert.equal(await explorer.text("#size"), "3 nodes, 1 edge");

  const byHand = `{graphs: {edges: [[s, a], [a, t]]}, queries: {pairs: [[s, t], [a, t]]},
                   algorithms: [dijkstra, {algorithm: astar, weight: [2, 3]}]}`;
  await explorer.open(written("mine.yaml", byHand));
  assert.match(await explorer.text("#caption"), /this is the first.* no coordinates/);
  assert.deepEqual(await explorer.verdicts(), ["optimal 2", "optimal 2"]);
  await explorer.choose("query", "1");
  assert.deepEqual(await explorer.verdicts(), ["optimal 1", "optimal 1"]);

  const before = await explorer.scene();
  for (const [name, text, message] of [
    ["broken.yaml", "graphs: [", /^broken\.yaml:1:\d+: not valid YAML/],
    ["list.yaml", "milk", /^list\.yaml is not a suite/],
    ["far.yaml", "graphs: [{file: far.csv}]", /start 'pathlab explore far\.yaml'/],
    ["huge.yaml", " ".repeat(5 << 20), /at most 4 MiB/],
  ]) {
    await explorer.open(written(name, text));
    assert.match(await explorer.text("#error"), message);
    assert.deepEqual(await explorer.scene(), before);
  }
});

inPage(
  "a suite's queries can be picked, its nodes found, and its graphs saved",
  async (explorer) => {
    const links = written("links.csv", "source,target,weight\nOslo,Bergen,4\nBergen,Molde,3\n");
    const suite = `graphs: [{file: ${links}}, {generator: road, nodes: 300, queries: {random: 7}}]
queries: {pairs: [[Oslo, Molde], [Bergen, Molde]]}
algorithms: [astar]`;
    await explore(explorer, written("towns.yaml", suite), async () => {
      assert.deepEqual(await explorer.verdicts(), ["optimal 7"]);
      assert.match(await explorer.text(".note", explorer.pane()), /no coordinates to measure/);
      await explorer.choose("query", { label: "1: Bergen → Molde" });
      assert.deepEqual(await explorer.verdicts(), ["optimal 3"]);
      const picked = await explorer.scene();
      await explorer.open(await explorer.save());
      assert.deepEqual(await explorer.scene(), picked);

      await explorer.choose("Graph", "Suite: road");
      assert.equal(await explorer.page.locator("#query option:enabled").count(), 7);
      await explorer.choose("query", "5");
      assert.deepEqual(await explorer.results(), await explorer.resultsOfRun());
      await explorer.press("/", "2", "5", "0", "Enter");
      assert.equal(await explorer.text("#inspector h2"), "Node 250");
      assert.ok((await explorer.canvasTexts()).some(({ text }) => text === "250"));
      await explorer.type("find a node", "Paris");
      assert.equal(await explorer.text("#error"), "There is no node 'Paris'.");
    });
  },
);

inPage("typed h values stay until the user changes them", async (explorer) => {
  await drawThreeNodes(explorer);
  await explorer.click("b");
  await explorer.type("h", "50");
  assert.ok((await explorer.canvasTexts()).some(({ text }) => text === "h=50"));
  assert.equal(await explorer.page.getByLabel("h", { exact: true }).inputValue(), "50");
  await explorer.click("c", "right");
  await explorer.click("a");
  await explorer.type("h", "1");
  await explorer.press("ArrowRight", "ArrowRight");
  assert.match(await explorer.text(".step"), /expands b with g=\d+ h=50 /);

  await explorer.choose("heuristic", "zero");
  assert.match(await explorer.text("#inspector .fields"), /No search uses your h values/);
  await explorer.type("h", "2");
  assert.deepEqual(await explorer.typedH(), { a: "2", b: "50", c: "" });
  await explorer.choose("algorithm", "dijkstra");
  await explorer.choose("algorithm", "astar");
  assert.match(await explorer.text(".flaw"), /1 inadmissible node/);
});

inPage("a chosen goal outlasts a change of the graph's options", async (explorer) => {
  await explorer.choose("Graph", "Generated: road");
  await explorer.type("nodes", "400");
  await explorer.type("find a node", "333");
  await explorer.press("g", "End");
  const [byDistance] = await explorer.verdicts();
  await explorer.choose("metric", "time");
  assert.match(await explorer.text(".step"), /expands 333 .* Done/);
  assert.notDeepEqual(await explorer.verdicts(), [byDistance]);
  await explorer.type("nodes", "100");
  assert.match(
    await explorer.text("#notes"),
    /Your goal 333 is .* not in this graph, so it is \d+/,
  );
  await explorer.type("nodes", "400");
  assert.match(await explorer.text(".step"), /expands 333 /);
});

inPage("a bad value is named and marked, and spoils only what uses it", async (explorer) => {
  const marked = () =>
    explorer.page
      .locator("input[aria-invalid=true]")
      .evaluateAll((all) => all.map((one) => one.ariaLabel));
  await explorer.push("Compare");
  await explorer.type("weight", "heavy");
  assert.match(await explorer.text(".error", explorer.pane()), /^'weight' must be .* not 'heavy'/);
  assert.deepEqual(await marked(), ["weight"]);
  assert.equal((await explorer.verdicts())[1], "optimal 15");
  await explorer.type("weight", "1");

  await explorer.click("a");
  await explorer.type("h", "far");
  assert.match(await explorer.text(".error", explorer.pane()), /estimate of 'a' must be a number/);
  assert.equal((await explorer.verdicts())[1], "optimal 15");
  await explorer.type("weight to c", "1,5");
  assert.match(await explorer.text("#error"), /^The weight of a – c must be a number .* '1,5'/);
  assert.deepEqual(await marked(), ["h", "weight to c"]);
  await explorer.type("name", "b");
  assert.match(await explorer.text("#error"), /no other node has/);
  await explorer.press("Control+z", "Control+z");
  assert.equal(await explorer.text("#error"), "");
  assert.deepEqual(await explorer.verdicts(), ["optimal 15", "optimal 15"]);
});
