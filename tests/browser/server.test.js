// What the server refuses. A browser would not send most of this, so these tests use none.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { after, before, test } from "node:test";

import { serve, serveOn } from "./explorer.js";

let server, address, token;
before(async () => {
  ({ server, address } = await serve());
  token = new URL(address).searchParams.get("token");
});
after(() => server.kill());

const suite = "{graphs: [{edges: [[s, t, 2]]}], queries: {pairs: [[s, t]]}}";

function status(path, headers = {}, body = undefined) {
  return new Promise((resolve, reject) => {
    const options = {
      method: body ? "POST" : "GET",
      headers: { authorization: `token ${token}`, ...headers },
      agent: false,
    };
    request(new URL(`/${path}`, address), options, (response) =>
      resolve(response.resume().statusCode),
    )
      .on("error", reject)
      .end(body);
  });
}

test("it listens on loopback only, and shares its port with nobody", () => {
  const { port } = new URL(address);
  const suffix = `:${Number(port).toString(16).toUpperCase().padStart(4, "0")}`;
  const listening = readFileSync("/proc/net/tcp", "utf8")
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, , state]) => local?.endsWith(suffix) && state === "0A");
  assert.deepEqual(
    listening.map(([, local]) => local),
    [`0100007F${suffix}`],
  );
  const second = spawnSync(process.env.PATHLAB, ["explore", "--port", port], { timeout: 20_000 });
  assert.match(String(second.stderr), /cannot listen on port/);
});

test("with no port named, a second explorer starts beside the first", async () => {
  const [first, second] = [await serveOn([]), await serveOn([])];
  for (const { server: started } of [first, second]) started.kill();
  const [one, other] = [first, second].map((started) => new URL(started.address));
  assert.notEqual(one.port, other.port);
  assert.notEqual(one.search, other.search);
});

test("it answers HEAD as it does GET", async () => {
  assert.equal((await fetch(address, { method: "HEAD" })).status, 200);
});

test("it answers only its own page", async () => {
  const { origin } = new URL(address);
  assert.equal(await status("api/search", { origin }, suite), 200);
  assert.equal(await status("", { host: "localhost:9000" }), 200);
  for (const other of ["http://example.test", "null", "http://127.0.0.1:1"]) {
    assert.equal(await status("api/search", { origin: other }, suite), 403, other);
  }
  for (const host of ["example.test", "localhost.example.test"]) {
    assert.equal(await status("api/catalogue", { host }), 403, host);
  }
});

test("it gives no data without the token", async () => {
  assert.match(token, /^[\da-f]{48}$/);
  for (const [path, body] of [
    ["catalogue"],
    ["graph?graph=0", suite],
    ["search", suite],
    ["parse", suite],
    ["picture", "P2 1 1 1 1"],
  ]) {
    for (const authorization of [
      "",
      "token ",
      `token ${token.slice(1)}`,
      `token ${"0".repeat(48)}`,
    ])
      assert.equal(await status(`api/${path}`, { authorization }, body), 403, path);
  }
  assert.equal(await status("api/catalogue"), 200);
  assert.equal(await status(`api/catalogue?token=${token}`, { authorization: "" }), 200);
});

test("it serves only its own files, and takes only bodies of a stated, modest size", async () => {
  assert.equal(await status("main.js"), 200);
  assert.equal(await status("CMakeLists.txt"), 404);
  assert.equal(await status("api/search", {}, "graphs: ["), 400);
  assert.equal(await status("api/search", {}, suite.padEnd(5 << 20)), 413);
  assert.equal(await status("api/search", { "transfer-encoding": "chunked" }, suite), 411);
  assert.equal(await status("api/search", { "content-encoding": "gzip" }, suite), 411);
});
