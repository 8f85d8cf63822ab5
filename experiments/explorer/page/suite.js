// Writes a scene as a suite. The server runs the very text that is saved.

/** Quotes all but the plainest words, so that YAML takes a name for nothing else.
 * @param {string} text */
function word(text) {
  return /^(?!null$)\w[\w.-]*$/i.test(text) ? text : JSON.stringify(text);
}

/** @param {Settings | Settings[] | string} value @returns {string} */
function flow(value) {
  if (typeof value === "string") return word(value);
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  const entries = Object.entries(value).map(([key, item]) => `${word(key)}: ${flow(item)}`);
  return `{${entries.join(", ")}}`;
}

/** A table heuristic takes its values from the drawing.
 * @param {Settings} settings @param {DrawnNode[]} nodes @returns {Settings} */
function withTypedEstimates(settings, nodes) {
  const filled = { ...settings };
  for (const [key, value] of Object.entries(settings)) {
    if (Array.isArray(value)) filled[key] = value.map((part) => withTypedEstimates(part, nodes));
    else if (typeof value === "object") filled[key] = withTypedEstimates(value, nodes);
  }
  if (settings.type !== "table") return filled;
  ["values", "backward_values"].forEach((key, side) => {
    const typed = nodes.filter((node) => node.h[side]).map((node) => [node.name, node.h[side]]);
    if (side === 0 || typed.length > 0) filled[key] = Object.fromEntries(typed);
  });
  return filled;
}

/** @param {Scene["graph"]} graph */
function graphLines(graph) {
  switch (graph.kind) {
    case "drawing":
      return [
        "  - name: drawing",
        `    directed: ${graph.directed}`,
        "    nodes:",
        ...graph.nodes.map(({ name, x, y }) => `      ${word(name)}: [${x}, ${y}]`),
        graph.edges.length > 0 ? "    edges:" : "    edges: []",
        ...graph.edges.map(
          ({ from, to, weight }) => `      - [${[from, to, weight].map(word).join(", ")}]`,
        ),
      ];
    case "painting":
      return [
        "  - generator: painted",
        `    moves: ${word(graph.moves)}`,
        `    diagonal: ${word(graph.diagonal)}`,
        "    rows:",
        ...graph.rows.map((row) => `      - "${row}"`),
      ];
    case "generated":
      return [`  - ${flow(graph.settings)}`];
    case "listed":
      return [`  - ${graph.entry}`];
  }
}

/** @param {Scene["graph"]} graph */
export function graphText(graph) {
  return ["graphs:", ...graphLines(graph), ""].join("\n");
}

/** The query and the algorithms. @param {Scene} scene */
export function searchText({ graph, start = "", goal = "", searches }) {
  const nodes = graph.kind === "drawing" ? graph.nodes : [];
  const entries = searches.map((search, place) => {
    const hasTwin = searches.some(
      (other) => other !== search && other.algorithm === search.algorithm,
    );
    const filled = withTypedEstimates(search, nodes);
    return hasTwin ? { name: `${search.algorithm}-${place + 1}`, ...filled } : filled;
  });
  return [
    `queries: {pairs: [[${word(start)}, ${word(goal)}]]}`,
    "algorithms:",
    ...entries.map((entry) => `  - ${flow(entry)}`),
    "",
  ].join("\n");
}
