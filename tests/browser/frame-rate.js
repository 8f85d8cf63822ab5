// Prints the figures of docs/performance.md. It is not a test: times depend on the machine.

import { start } from "./explorer.js";

/** Runs in the page: the median time from one frame to the next, in milliseconds. */
async function frameTime(action) {
  const { app } = await import("./main.js");
  const times = [];
  for (let frame = 0, last = performance.now(); frame < 120; frame++) {
    if (action === "pan") app.view.camera.pan(frame % 20 < 10 ? 3 : -3, 0);
    const part = action === "play" ? frame / 120 : action === "scrub back" ? 1 - frame / 120 : 0.5;
    app.seek(Math.round(app.timeline.steps * part));
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - last);
    last = performance.now();
  }
  return Math.round(times.sort((one, other) => one - other)[60]);
}

const program = await start();
const rows = {};
for (const [generator, option, size] of [
  ["grid", "width", "317"],
  ["road", "nodes", "100000"],
  ["geometric", "nodes", "100000"],
]) {
  const explorer = await program.open({ viewport: { width: 1920, height: 1080 } });
  await explorer.choose("Graph", `Generated: ${generator}`);
  await explorer.push("Compare");
  const began = performance.now();
  await explorer.type(option, size);
  rows[generator] = { load: Math.round(performance.now() - began) };
  for (const action of ["play", "scrub back", "pan"]) {
    rows[generator][action] = await explorer.page.evaluate(frameTime, action);
  }
  await explorer.page.close();
}
await program.stop();
console.table(rows);
