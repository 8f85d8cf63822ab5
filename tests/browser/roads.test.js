// A road map with a turn restriction, whose nodes have copies.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { colours } from "../../experiments/explorer/page/palette.js";
import { pageTests, scratch, written } from "./explorer.js";

const node = (id, x, y) => `<node id="${id}" lon="${x / 1000}" lat="${y / 1000}"/>`;
const way = (id, ...nodes) =>
  `<way id="${id}">${nodes.map((ref) => `<nd ref="${ref}"/>`).join("")}<tag k="highway" v="road"/></way>`;

// No left turn from 1 to 3, so a car goes on by 4 to the dead end at 5, and comes back.
writeFileSync(
  join(scratch, "town.osm"),
  `<osm version="0.6">
  ${node(1, 0, 0)} ${node(2, 1, 0)} ${node(3, 1, 1)} ${node(4, 2, 0)} ${node(5, 3, 0)}
  ${way(1, 1, 2)} ${way(2, 2, 3)} ${way(3, 2, 4, 5)}
  <relation id="1"><member type="way" ref="1" role="from"/><member type="node" ref="2" role="via"/>
  <member type="way" ref="2" role="to"/>
  <tag k="type" v="restriction"/><tag k="restriction" v="no_left_turn"/></relation></osm>`,
);
const suite = join(scratch, "town.yaml");
writeFileSync(suite, "{graphs: [{file: town.osm}], queries: {pairs: [[1, 3]]}, algorithms: astar}");

const inPage = pageTests(suite);

inPage("a node and its copies are shown as one", async (explorer) => {
  assert.deepEqual(await explorer.verdicts(), ["optimal 667.176"]);
  assert.equal(await explorer.text("#size"), "5 nodes, 8 arcs");
  await explorer.press("End");
  const texts = (await explorer.canvasTexts()).map(({ text }) => text);
  assert.deepEqual(texts.filter((text) => /^\d$/.test(text)).sort(), [..."12345"]);
  assert.equal(await explorer.colourOf("4"), colours.closed[0]);
  await explorer.click("4");
  assert.match(await explorer.text("#inspector ul"), /closed/);
  await explorer.click("4", "right");
  assert.deepEqual(await explorer.verdicts(), ["optimal 222.392"]);
});

inPage("a long id is written only for the node that is asked for", async (explorer) => {
  const suite = "{graphs: {edges: [[4711000001, 4711000002], [4711000002, 4711000003]]}}";
  await explorer.open(written("ids.yaml", suite));
  await explorer.click("4711000002");
  const texts = (await explorer.canvasTexts()).map(({ text }) => text);
  assert.deepEqual(
    texts.filter((text) => text.startsWith("4711")),
    ["4711000002"],
  );
});
