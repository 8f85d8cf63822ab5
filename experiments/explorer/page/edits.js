// Changes to a scene that holds a drawing. Each works on the copy that App.edit hands out.

/** @param {Scene} scene */
export function drawingOf(scene) {
  return /** @type {Drawing} */ (scene.graph);
}

/** @param {DrawnEdge} edge */
export function edgeName({ from, to, oneWay }) {
  return `${from} ${oneWay ? "→" : "–"} ${to}`;
}

/** Whether typed text will do as a weight or an estimate. @param {string} text */
export function isAmount(text) {
  return /^\+?(\d[\d_]*\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);
}

/** An estimate may also be infinite, at a dead end. @param {string} text */
export function isEstimate(text) {
  return isAmount(text) || /^\+?(\.?inf|infinity|∞)$/i.test(text);
}

/** What stops all searches, in words that name the edge. @param {Drawing} drawing */
export function drawingFault({ edges }) {
  const edge = edges.find(({ weight }) => !isAmount(weight));
  return edge && `the weight of ${edgeName(edge)} must be a number from 0 up, not '${edge.weight}'`;
}

/** A spot on the screen's plane as a drawing's coordinates, with no more digits than can be seen.
 * @param {Spot} spot @param {number} spacing a typical edge's length */
export function coordinates({ x, y }, spacing) {
  const parts = 10 ** Math.max(0, Math.ceil(Math.log10(20 / spacing)));
  // Adding 0 turns -0 into 0.
  return { x: Math.round(x * parts) / parts + 0, y: Math.round(-y * parts) / parts + 0 };
}

/** The first node is the start. @param {Scene} scene @param {Spot} place */
export function addNode(scene, place) {
  const { nodes } = drawingOf(scene);
  const taken = new Set(nodes.map((node) => node.name));
  let name = "a";
  for (let count = 1; taken.has(name); count++) {
    name = String.fromCharCode(97 + (count % 26)) + (Math.floor(count / 26) || "");
  }
  nodes.push({ name, ...place, h: ["", ""] });
  scene.start ??= name;
}

/** @param {Scene} scene @param {number} node @param {Spot} place */
export function moveNode(scene, node, place) {
  Object.assign(drawingOf(scene).nodes[node], place);
}

/** @param {DrawnEdge} edge @param {string} from @param {string} to */
function leads(edge, from, to) {
  return (
    (edge.from === from && edge.to === to) || (!edge.oneWay && edge.from === to && edge.to === from)
  );
}

/** Never makes a second way from one node to another: against a one-way edge, the new one leads
 * one way too. The weight is the length rounded up, which keeps the straight line a good estimate.
 * @param {Scene} scene @param {number} from @param {number} to @param {boolean} oneWay */
export function connect(scene, from, to, oneWay) {
  const { nodes, edges } = drawingOf(scene);
  const [tail, head] = [nodes[from], nodes[to]];
  if (edges.some((edge) => leads(edge, tail.name, head.name)))
    throw new Error(`an edge leads from ${tail.name} to ${head.name} already`);
  oneWay ||= edges.some((edge) => leads(edge, head.name, tail.name));
  const weight = Math.max(1, Math.ceil(Math.hypot(head.x - tail.x, head.y - tail.y)));
  edges.push({ from: tail.name, to: head.name, weight: String(weight), oneWay });
}

/** @param {Scene} scene @param {number} index @param {boolean} oneWay */
export function setOneWay(scene, index, oneWay) {
  const { edges } = drawingOf(scene);
  const edge = edges[index];
  const back = edges.find((other) => other !== edge && leads(other, edge.to, edge.from));
  if (back && !oneWay)
    throw new Error(
      `the edge ${edgeName(back)} leads back already; delete it to make this edge two-way`,
    );
  edge.oneWay = oneWay;
}

/** Turns a one-way edge round, and with it any that leads back. A two-way edge becomes one-way.
 * @param {Scene} scene @param {number} index */
export function flipEdge(scene, index) {
  const { edges } = drawingOf(scene);
  const { from, to } = edges[index];
  edges[index].oneWay = true;
  for (const edge of edges.filter((one) => leads(one, from, to) || leads(one, to, from)))
    [edge.from, edge.to] = [edge.to, edge.from];
}

/** @param {Scene} scene @param {number} index */
export function deleteEdge(scene, index) {
  drawingOf(scene).edges.splice(index, 1);
}

/** @param {Scene} scene @param {number} node */
export function deleteNode(scene, node) {
  const drawing = drawingOf(scene);
  const [{ name }] = drawing.nodes.splice(node, 1);
  drawing.edges = drawing.edges.filter((edge) => edge.from !== name && edge.to !== name);
  if (scene.start === name) delete scene.start;
  if (scene.goal === name) delete scene.goal;
  scene.queries &&= scene.queries.filter((ends) => !ends.includes(name));
  if (!scene.queries?.length) delete scene.queries;
}

/** @param {Scene} scene @param {number} node @param {string} name */
export function renameNode(scene, node, name) {
  const { nodes, edges } = drawingOf(scene);
  if (!name || nodes.some((other, place) => other.name === name && place !== node)) {
    throw new Error("a node needs a name that no other node has");
  }
  if (name === "<<") throw new Error("a suite cannot hold the name <<; choose another");
  const old = nodes[node].name;
  const renamed = (/** @type {string} */ other) => (other === old ? name : other);
  nodes[node].name = name;
  for (const edge of edges) [edge.from, edge.to] = [edge.from, edge.to].map(renamed);
  for (const ends of scene.queries ?? []) [ends[0], ends[1]] = ends.map(renamed);
  scene.start &&= renamed(scene.start);
  scene.goal &&= renamed(scene.goal);
}
