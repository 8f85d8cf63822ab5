// The shapes of the page's data, for `tsc --checkJs`. This file is not served.

// ---- The scene: all that the user edits, undoes and saves. Nodes go by name.

/** A component's options as a suite has them. What is left out takes its default. */
interface Settings {
  [name: string]: string | Settings | Settings[];
}

/** y runs up, as in a suite. `h` has the typed estimate for each side. */
interface DrawnNode { name: string; x: number; y: number; h: string[] }
interface DrawnEdge { from: string; to: string; weight: string }
interface Drawing { kind: "drawing"; directed: boolean; nodes: DrawnNode[]; edges: DrawnEdge[] }
interface Painting { kind: "painting"; rows: string[]; moves: string; diagonal: string }
interface Generated { kind: "generated"; settings: Settings }
/** A graph of the suite on the command line. `entry` is only for saving. */
interface Listed { kind: "listed"; index: number; entry: string }

interface Scene {
  title: string;
  caption: string;
  graph: Drawing | Painting | Generated | Listed;
  start?: string;
  goal?: string;
  searches: Settings[];
}

// ---- The server's replies. Nodes go by number.

interface OptionSpec {
  name: string;
  type: string;
  summary: string;
  fallback: string;
  choices: string[];
  required: boolean;
}
interface Component { name: string; summary: string; options: OptionSpec[] }
interface Catalogue {
  generators: Component[];
  algorithms: Component[];
  heuristics: Component[];
  graphs: { name: string; entry: string }[];
}

interface NetworkData {
  names: string[];
  directed: boolean;
  x: number[];
  y: number[];
  from: number[];
  to: number[];
  weights: number[];
}
interface GridData { rows: string[]; terrain?: number[]; moves: string; diagonal: string }
type GraphReply = (NetworkData | GridData) & { start: string; goal: string };

/** What the audit found on one side. */
interface Flaws {
  side: number;
  nodes: number[];
  arcs: [from: number, to: number][];
  node_count: number;
  arc_count: number;
}

/** `g` and `estimates` are in 1 / `unit` of the user's units. */
interface Outcome {
  status: string;
  fault: string;
  promise: string;
  notes: string[];
  cost: string | null;
  optimum: string | null;
  counts: Record<string, number | null>;
  unit: number;
  weight: number;
  path: number[];
  events: { kind: number[]; side: number[]; node: number[]; parent: number[]; g: number[] };
  complete: boolean;
  estimates: number[][];
  flaws: Flaws[];
}

// ---- Drawing.

interface Spot { x: number; y: number }
type Shape = import("./shapes.js").Network | import("./shapes.js").Grid;

/** What all panes show at the moment. A node number of -1 stands for none. */
interface View {
  shape: Shape;
  camera: import("./camera.js").Camera;
  start: number;
  goal: number;
  selected: number;
  /** A node that is being dragged, to where, and over which other node. */
  drag?: { node: number; to: Spot; over: number };
}
