// Each expanded node is the one that the displayed numbers and the stated rule would pick. The
// checks go by the rule's words and the labels' text, and share no code with the page.

import assert from "node:assert/strict";

import { pageTests } from "./explorer.js";

const inPage = pageTests();

/** Runs in the page: the rule, and for each step what was on show before it and what it said. */
async function watch(scene) {
  const { labelParts, open, focalBit } = await import("./playback.js");
  const { stepText } = await import("./verdict.js");
  app.edit((changed) => Object.assign(changed, scene));
  while (app.busy) await new Promise((done) => setTimeout(done));
  await new Promise((done) => setTimeout(done));
  const { playback, error } = app.results.runs[0];
  if (error) return { error };
  const { shape } = app.view;
  const steps = [];
  for (let step = 1; step <= playback.steps; step++) {
    const waiting = [0, 1].flatMap((side) =>
      [...playback.looks.keys()]
        .filter((node) => playback.state(node, side) === open)
        .map((node) => ({
          name: shape.name(node),
          side,
          isFocal: Boolean(playback.looks[node] & focalBit),
          text: labelParts(playback.label(node, side)).join(" "),
        })),
    );
    playback.seek(step);
    steps.push({ waiting, text: stepText(playback, shape) });
  }
  const rule = document.querySelector(".rule").textContent.replace(/\s/g, " ");
  return { rule, steps, expanded: playback.outcome.counts.expanded };
}

/** "g=2 h=1,000" as numbers. */
function numbersIn(text) {
  const number = (digits) => Number(digits.replaceAll(",", "").replace("∞", "Infinity"));
  const found = [...text.matchAll(/([^\s=]+)=(-?(?:∞|[\d,]*\.?\d+))/g)];
  return Object.fromEntries(found.map(([, name, digits]) => [name, number(digits)]));
}

/** Works out a formula as the rule writes it. */
function valueOf(formula, numbers) {
  const tokens = formula.replace(/\/ 2w/, "/ (2w)").match(/[\d.]+|max|guide|fmin|h′|\S/g);
  const signs = { "−": "-", "·": "*", "²": "**2", "√": "Math.sqrt", max: "Math.max" };
  const isValue = (token) => /^[\d.]+$/.test(token) || token in numbers;
  const code = tokens.map((token, place) => {
    const followsValue = place > 0 && (isValue(tokens[place - 1]) || tokens[place - 1] === ")");
    const times = followsValue && (isValue(token) || token === "(") ? "*" : "";
    return times + (signs[token] ?? (token in numbers ? `(${numbers[token]})` : token));
  });
  return Function(`return ${code.join("")}`)();
}

/** Labels have two decimals. */
const hair = 0.011;
const least = (nodes, name) => Math.min(...nodes.map((node) => node[name]));
const isLeast = (node, nodes, name) =>
  nodes.includes(node) && node[name] <= least(nodes, name) + hair;
const weightIn = (rule) => Number(rule.match(/([\d.]+)·fmin/)?.[1] ?? 1);

/** The nodes that are marked must be those whose number is within `most`, but for rounding. */
function focalList(open, name, most) {
  for (const node of open) {
    if (Math.abs(node[name] - most) > 3 * hair)
      assert.equal(node.isFocal, node[name] < most, node.name);
  }
  return open.filter((node) => node.isFocal);
}

/** By the rule's words; the first that matches. `open` is the expanded node's side. */
const checks = [
  [
    /least f = .* while some have an f below F/,
    ({ node, open, before }) => {
      const fallen = open.filter(({ f }) => f < before.shared?.F - hair);
      if (fallen.length === 0 && isLeast(node, open, "f")) return true;
      return node.f <= before.shared.F && node.g <= least(fallen, "g");
    },
  ],
  [
    /Each iteration seeks a threshold/,
    ({ node, open, shared, before }) =>
      shared.lower >= (before.shared?.lower ?? 0) &&
      (node.g === 0 || (open.includes(node) && node.stack === 1)),
  ],
  [
    /Goes down to the child with the least F/,
    ({ node, open, shared, before }) =>
      isLeast(node, open, "F") &&
      node.f <= node.F + hair &&
      node.F <= shared.bound + hair &&
      shared.bound >= (before.shared?.bound ?? 0),
  ],
  [
    /expands the top of the stack/,
    ({ node, open, shared, before }) =>
      node.f <= shared.bound &&
      (open.length > 0 ? node.stack === 1 : node.g === 0 && shared.bound >= before.shared.bound),
  ],
  [
    /on each side, the least g among nodes whose f .* is below the bound/,
    ({ node, open, shared, before }) =>
      node.side !== (before.node?.side ?? 1) &&
      node.f <= shared.bound &&
      node.g <=
        least(
          open.filter(({ f }) => f < shared.bound - hair),
          "g",
        ) &&
      (node.side === 0 || node.g + before.node.g <= shared.bound + hair),
  ],
  [
    /in batches: all open nodes whose (\w+) .*is close to the least/,
    ({ node, open, dearest }, key) => node[key] <= least(open, key) + 2 * dearest,
  ],
  [
    /least guide in the focal list/,
    ({ node, open, shared, rule }) =>
      isLeast(node, focalList(open, "f", weightIn(rule) * shared.fmin), "guide"),
  ],
  [
    /greatest potential/,
    ({ node, open, shared, rule }) =>
      focalList(open, "f", weightIn(rule) * shared.fmin).includes(node) &&
      open.every(({ u }) => u <= node.u + hair),
  ],
  [
    /least d \(moves to go, corrected by the error along its path\), or else the least f\^/,
    ({ node, open, shared, rule }) => {
      const focal = focalList(open, "f^", weightIn(rule) * least(open, "f^"));
      const most = weightIn(rule) * shared.fmin;
      // Of nodes that tie, any may have been the one to be tried.
      const mayFail = (nodes, name) =>
        nodes.some((one) => isLeast(one, nodes, name) && one["f^"] > most - 3 * hair);
      const passes = node["f^"] <= most + 3 * hair;
      if (isLeast(node, focal, "d") && passes) return true;
      if (!mayFail(focal, "d")) return false;
      return (
        (isLeast(node, open, "f^") && passes) || (mayFail(open, "f^") && isLeast(node, open, "f"))
      );
    },
  ],
  // A node may get another parent, and so a larger f, after it was picked.
  [
    /just before its turn/,
    ({ node, open }) =>
      open.includes(node) &&
      open.some((one) => isLeast(one, open, "f") && node.f <= one.f + 2 * Math.SQRT2),
  ],
  [/either side with the least (\w+)/, ({ node, all }, key) => isLeast(node, all, key)],
  [
    /sides take turns, and each expands its open node with the least (\w+)/,
    ({ node, open, before }, key) =>
      isLeast(node, open, key) &&
      (node.side !== before.node?.side || /Rejects|Stalls/.test(before.text)),
  ],
  [
    /side with fewer open nodes expands its open node with the least (\w+)/,
    ({ node, open, all }, key) => isLeast(node, open, key) && 2 * open.length <= all.length,
  ],
  [
    /xpands (?:the|its) open node with the least (\w+)/,
    ({ node, open }, key) =>
      isLeast(
        node,
        open.filter((one) => key in one),
        key,
      ),
  ],
];

/** Each formula in the rule must give the number that the label has under its name. */
function checkFormulas(rule, numbers) {
  const formulas = rule.matchAll(
    /(\S+) = ((?:max|guide|fmin|h′|\d\.\d|, (?=2g)|[ghwε](?![a-z]{3}|r )|[\d +−·²√()/])+)/g,
  );
  const known = { w: Number(rule.match(/with w = ([\d.]*\d)/)?.[1]), ...numbers };
  for (const [, name, formula] of formulas) {
    if (name === "w" || (name === "u" && numbers.h < 1)) continue;
    const value = valueOf(formula, known);
    assert.ok(Math.abs(value - numbers[name]) <= 0.06, `${name} = ${formula} gives ${value}`);
  }
}

function checkSearch({ rule, steps, expanded }, dearest) {
  assert.equal(steps.length, expanded);
  const [pattern, check] =
    checks.find(([words]) => words.test(rule)) ?? assert.fail(`no check for "${rule}"`);
  let before = {};
  for (const { waiting, text } of steps) {
    const [, setting, name, backward, label] = text.match(
      /^(.*?): expands (\S+)(?: again)?( backward)? with (.*?)\.( |$)/,
    );
    const side = backward ? 1 : 0;
    const all = waiting.map((one) => ({ ...one, ...numbersIn(one.text) }));
    const open = all.filter((one) => one.side === side);
    const [said, shared] = [numbersIn(label), numbersIn(setting)];
    const node = open.find((one) => one.name === name) ?? said;
    const story = `${text}\nopen: ${waiting.map((one) => `${one.name} ${one.text}`).join("; ")}`;
    assert.deepEqual({ ...node, ...said }, node, story);
    checkFormulas(rule, { ...said, ...shared });
    assert.ok(
      check({ node, open, all, shared, before, rule, dearest }, rule.match(pattern)[1]),
      story,
    );
    before = { node, shared, text };
  }
}

const generated = (settings) => ({ kind: "generated", settings });
/** With the cost of the dearest move, or more. */
const graphs = [
  [generated({ generator: "grid", width: "14", obstacles: "0.2", seed: "4" }), 1.5],
  [generated({ generator: "geometric", nodes: "90", degree: "7" }), Infinity],
];

/** Jump point search serves only grids, and takes few steps on a small one. */
const jumpGraphs = [[generated({ generator: "grid", width: "40", obstacles: "0.25" }), Infinity]];

const anyAngle = ["theta-star", "lazy-theta-star", "anya", "visibility-graph"];
const anyAngleGraphs = [
  [generated({ generator: "grid", width: "30", obstacles: "0.25", moves: "any" }), Infinity],
];

const noisy = { type: "noisy", error: "0.9", share: "0.6" };
const misleading = { type: "noisy", direction: "up", error: "2" };
/** Beside each algorithm's defaults: the options that change its keys or its rule. */
const variants = {
  astar: [
    { weight: "1.5" },
    { weight: "2", priority: "xdp" },
    { weight: "2", priority: "xup" },
    { heuristic: noisy },
    { heuristic: noisy, bpmx: "true" },
    { reverse: "true" },
    { queue: "batched" },
  ],
  b: [{ heuristic: noisy }],
  "ida-star": [{ weight: "2" }],
  "bidirectional-astar": [{ weight: "0.5", direction: "smaller-open" }, { threads: "2" }],
  bhpa: [{ heuristic: noisy }],
  mm: [{ eps: "false", weight: "0.5" }],
  nbs: [{ heuristic: noisy }],
  focal: [{ weight: "1.3", guide: misleading, heuristic: noisy }],
  ees: [{ weight: "1.3", guide: misleading }],
  dps: [{ weight: "1.3", heuristic: noisy }],
  "ara-star": [{ weight: "3", step: "0.5" }],
  "anytime-astar": [{ weight: "3" }],
};

inPage("every algorithm in the menu expands what its rule and its labels say", async (explorer) => {
  const menu = await explorer.page.getByLabel("algorithm").locator("option").allTextContents();
  assert.ok(menu.length > 10);
  await explorer.choose("Graph", "Generated: martelli");
  for (const algorithm of menu) {
    for (const options of [{}, ...(variants[algorithm] ?? [])]) {
      const searches = [{ algorithm, max_expansions: "300", ...options }];
      let checked = 0;
      const suited = anyAngle.includes(algorithm)
        ? anyAngleGraphs
        : algorithm.startsWith("jps")
          ? jumpGraphs
          : graphs;
      for (const [graph, dearest] of suited) {
        const seen = await explorer.page.evaluate(watch, { graph, searches });
        try {
          assert.equal(seen.error, undefined);
          checkSearch(seen, dearest);
        } catch (error) {
          assert.fail(`${JSON.stringify([searches, graph])}\n${seen.rule}\n${error.message}`);
        }
        checked += seen.steps.length;
      }
      assert.ok(checked >= 10, `${algorithm} took only ${checked} steps`);
    }
  }
});

inPage("those labels are the ones in the picture, the inspector and the step", async (explorer) => {
  await explorer.choose("Graph", "An overestimate loses the best path");
  await explorer.pane().locator("summary").click();
  await explorer.choose("bpmx", "true");
  await explorer.press("Escape");
  await explorer.click("b");
  await explorer.type("h", "0");
  await explorer.press("ArrowRight");
  // From h(s) = 5 over an edge of 4.
  assert.ok((await explorer.canvasTexts()).some(({ text }) => text === "g=4  h=1  f=5"));
  assert.equal(await explorer.text("#inspector li:first-child"), "astar: openg=4 h=1 f=5");
  await explorer.press("ArrowRight");
  assert.equal(
    await explorer.text(".step", explorer.pane()),
    "Step 2: expands b with g=4 h=1 f=5.",
  );
});
