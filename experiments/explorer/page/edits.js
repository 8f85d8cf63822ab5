// Changes to a scene that holds a drawing. Each works on the copy that App.edit hands out.

/** @param {Scene} scene */
export function drawingOf(scene) {
  return /** @type {Drawing} */ (scene.graph);
}

/** A spot on the screen's plane as a drawing's coordinates. @param {Spot} spot */
function coordinates({ x, y }) {
  return { x: Math.round(x * 10) / 10, y: Math.round(-y * 10) / 10 };
}

/** The first node is the start. @param {Scene} scene @param {Spot} spot */
export function addNode(scene, spot) {
  const { nodes } = drawingOf(scene);
  const taken = new Set(nodes.map((node) => node.name));
  let name = "a";
  for (let count = 1; taken.has(name); count++) {
    name = String.fromCharCode(97 + (count % 26)) + (Math.floor(count / 26) || "");
  }
  nodes.push({ name, ...coordinates(spot), h: ["", ""] });
  scene.start ??= name;
}

/** @param {Scene} scene @param {number} node @param {Spot} spot */
export function moveNode(scene, node, spot) {
  Object.assign(drawingOf(scene).nodes[node], coordinates(spot));
}

/** The weight is the length rounded up, which keeps the straight line a good estimate.
 * @param {Scene} scene @param {number} from @param {number} to */
export function connect(scene, from, to) {
  const { nodes, edges, directed } = drawingOf(scene);
  const [tail, head] = [nodes[from], nodes[to]];
  const joins = (/** @type {DrawnEdge} */ edge) =>
    (edge.from === tail.name && edge.to === head.name) ||
    (!directed && edge.from === head.name && edge.to === tail.name);
  if (edges.some(joins)) return;
  const weight = Math.max(1, Math.ceil(Math.hypot(head.x - tail.x, head.y - tail.y)));
  edges.push({ from: tail.name, to: head.name, weight: String(weight) });
}

/** @param {Scene} scene @param {number} node */
export function deleteNode(scene, node) {
  const drawing = drawingOf(scene);
  const [{ name }] = drawing.nodes.splice(node, 1);
  drawing.edges = drawing.edges.filter((edge) => edge.from !== name && edge.to !== name);
  if (scene.start === name) delete scene.start;
  if (scene.goal === name) delete scene.goal;
}

/** @param {Scene} scene @param {number} node @param {string} name */
export function renameNode(scene, node, name) {
  const { nodes, edges } = drawingOf(scene);
  if (!name || nodes.some((other, place) => other.name === name && place !== node)) {
    throw new Error("a node needs a name that no other node has");
  }
  const old = nodes[node].name;
  nodes[node].name = name;
  for (const edge of edges) {
    if (edge.from === old) edge.from = name;
    if (edge.to === old) edge.to = name;
  }
  if (scene.start === old) scene.start = name;
  if (scene.goal === old) scene.goal = name;
}

/** Makes the searches use typed estimates. If none did, these start as the ones on show.
 * @param {Scene} scene @param {(Outcome | undefined)[]} outcomes one for each search */
export function typeEstimates(scene, outcomes) {
  if (JSON.stringify(scene.searches).includes('"type":"table"')) return;
  for (const side of [0, 1]) {
    const shown = outcomes.find((outcome) => outcome?.estimates[side].length);
    drawingOf(scene).nodes.forEach((node, place) => {
      // Rounded down to stay admissible, but for the hair that a safe scale takes off a 7.
      if (shown)
        node.h[side] = String(
          Math.floor((shown.estimates[side][place] * 100) / shown.unit + 0.001) / 100,
        );
    });
  }
  scene.searches.forEach((search, place) => {
    if (outcomes[place]?.estimates.some((values) => values.length))
      search.heuristic = { type: "table" };
  });
}
