// The page never makes the user wait, and a late reply or a lost connection costs nothing.

import assert from "node:assert/strict";
import { once } from "node:events";

import { Explorer, pageTests, serve, serveOn } from "./explorer.js";

const inPage = pageTests();

inPage(
  "preprocessing says what it does, has a limit, and stops for the next graph",
  async (explorer) => {
    const { page } = explorer;
    await explorer.choose("Graph", "Generated: grid");
    await explorer.choose("layout", "random");
    await explorer.type("width", "316");
    explorer.isHasty = true;
    await explorer.choose("algorithm", "contraction-hierarchy");
    await page.getByText(/^Building a contraction hierarchy.*…$/).waitFor();
    assert.equal(await explorer.text(".result"), "");

    // Had it gone on, the next search would have waited for the limit of ten seconds.
    await explorer.choose("Graph", "A first search");
    await page.locator(".status.optimal").waitFor({ timeout: 6000 });

    await explorer.choose("Graph", "Generated: grid (edited)");
    await explorer.pane().locator("summary").click();
    await explorer.type("max seconds", "0.1");
    await explorer.catchUp();
    assert.match(
      await explorer.text(".verdict"),
      /^limit Stopped at your limit of 0.1 seconds, while building a contraction hierarchy/,
    );
  },
);

inPage("late replies change nothing that is being typed or clicked", async (explorer) => {
  const { page } = explorer;
  const h = page.getByLabel("h", { exact: true });
  await explorer.delayReplies(() => 200);
  await explorer.click("a");
  await explorer.type("weight to c", "7");
  await explorer.type("h", "9");
  await explorer.catchUp();
  const typed = await explorer.typedH();
  assert.deepEqual([typed.a, typed.s, typed.d], ["9", "11", "7"]);

  explorer.isHasty = true;
  await explorer.type("weight to c", "8");
  const [box, place] = [await h.elementHandle(), await h.boundingBox()];
  await h.click({ clickCount: 3 });
  await page.keyboard.type("9");
  await explorer.catchUp();
  await page.keyboard.type("5");
  assert.deepEqual(await h.boundingBox(), place);
  assert.ok(await box.evaluate((one) => one === document.activeElement));

  const menu = await page.getByLabel("algorithm").elementHandle();
  await menu.click();
  await explorer.settle();
  assert.ok(await menu.evaluate((one) => one.matches(":open")));
  assert.equal((await explorer.typedH()).a, "95");
  await page.keyboard.press("Escape");

  await explorer.click("s");
  await page.getByLabel("Delete the edge to b").dblclick({ delay: 60 });
  await explorer.settle();
  assert.equal(await explorer.text("#size"), "9 nodes, 12 edges");
});

inPage("Play works again when the connection or the program comes back", async (explorer) => {
  const { page } = explorer;
  const { server, address } = await serve();
  const stop = (started) => started.kill() && once(started, "exit");
  let again;
  try {
    await explorer.visit(address);
    assert.equal(new URL(page.url()).search, "");
    await page.route("**/api/*", (route) => route.abort());
    await explorer.click("u", "right");
    assert.match(await explorer.text(".error"), /does not answer/);
    await explorer.push("Play");
    await page.unrouteAll();
    await page.getByText(/^Step 1: expands s/).waitFor();

    await stop(server);
    await explorer.click("d", "right");
    again = await serveOn(["--port", new URL(address).port]);
    await page.getByText(/Open the address that 'pathlab explore' printed/).waitFor();
    const other = await new Explorer(await page.context().newPage()).visit(again.address);
    assert.deepEqual(await other.scene(), await explorer.scene());
    await other.page.close();
    await explorer.push("Play");
    await page.getByText(/expands d .* Done/).waitFor();
  } finally {
    for (const started of [server, again?.server]) started?.kill();
  }
});
