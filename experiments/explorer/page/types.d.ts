// The shapes of the page's data, for `tsc --checkJs`. This file is not served.

// ---- The scene: the user's document, and so all that is edited, undone, kept and saved. Nodes go
// ---- by name, and values stay text as typed.

/** A component's options as a suite has them. What is left out takes its default. */
interface Settings {
  [name: string]: string | Settings | Settings[];
}

/** Anything that a suite can hold. */
type Data = string | Data[] | { [key: string]: Data };

/** y runs up, as in a suite. `h` has the typed estimate for each side. */
interface DrawnNode { name: string; x: number; y: number; h: string[] }
interface DrawnEdge { from: string; to: string; weight: string; oneWay: boolean }
interface Drawing { kind: "drawing"; nodes: DrawnNode[]; edges: DrawnEdge[]; seed?: string }
interface GridRules {
  moves: string;
  diagonal: string;
  corner_cutting?: string;
  charge?: string;
  squeeze?: string;
}
/** `cells` has the cost of each letter in the rows, unless it is 1. */
interface PaintedGrid extends GridRules { rows: string[]; cells?: Record<string, string> }
interface Painting extends PaintedGrid { kind: "painting"; seed?: string }
interface Generated { kind: "generated"; settings: Settings }
/** A graph of the suite on the command line, known by the text of its entry. */
interface Listed { kind: "listed"; entry: string }

type Pair = [start: string, goal: string];

interface Scene {
  /** The name that the user gave it, which is also the suite's. */
  title?: string;
  graph: Drawing | Painting | Generated | Listed;
  /** Where these are not chosen, a generated or listed graph suggests its own. */
  start?: string;
  goal?: string;
  /** To pick from, if the scene came from a suite with several. */
  queries?: Pair[];
  searches: Settings[];
}

/** An entry of the Graph menu that is never changed. The caption is true of this very scene. */
interface Preset { title: string; caption: string; scene: Scene }

// ---- The server's replies. Nodes go by number.

/** A piece of YAML: a word, a list or a map. */
type Tree = string | Tree[] | { pairs: [key: string, value: Tree][] };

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
  /** The file on the command line, with an empty name if there is none, and its checked graphs. */
  suite: { name: string; root: Tree };
  graphs: { name: string; entry: Tree }[];
  /** Differs each time that the program is started. */
  launch: string;
}

interface NetworkData {
  names: string[];
  originals?: number[];
  /** For all edges, or for each. */
  directed: boolean | boolean[];
  x: number[];
  y: number[];
  from: number[];
  to: number[];
  weights: number[];
}
/** `terrain` has each node's cost, where they are too many for letters. */
interface GridData extends PaintedGrid { terrain?: number[] }
type GraphReply = (NetworkData | GridData) & { suggested: Pair; queries: Pair[]; notes: string[] };

/** What the program is doing, such as "placing landmarks", and how much of it is done. */
interface Progress { task: string; share: number }

/** What the audit found on one side. */
interface Flaws {
  side: number;
  nodes: number[];
  arcs: [from: number, to: number][];
  node_count: number;
  arc_count: number;
}

/** The heuristic of one side, with its weight, against the true distances. */
interface Errors {
  side: number;
  weight: number;
  /** Each node's estimate over its distance, 1e6 at most; null where it has no distance. */
  accuracies: (number | null)[];
  best_path: number[];
  /** The first node of that path that the search held back, or -1. */
  culprit: number;
  /** Why the path is too long; empty if it is not. */
  explanation: string;
  accuracy: number | null;
  inadmissible_share: number | null;
  inconsistent_share: number | null;
  rank_correlation: number | null;
}

/** `cheapest`, `estimates` and the events' `g` and `bound` are in 1 / `unit` of the user's units. */
interface Outcome {
  status: string;
  fault: string;
  /** Which limit stopped it, in words. */
  limit: string;
  promise: string;
  notes: string[];
  graph_notes: string[];
  cost: string | null;
  optimum: string | null;
  counts: Record<string, number | null>;
  unit: number;
  cheapest: number;
  /** Estimates from this up stand for infinity. */
  no_path: number;
  /** The options that were in effect. */
  settings: Record<string, string>;
  path: number[];
  events: Record<"kind" | "side" | "node" | "parent" | "g" | "bound", number[]>;
  /** What the search showed, each `after` so many events. Node -1 is the whole search. */
  numbers: Record<"after" | "side" | "node" | "value", number[]> & { name: string[] };
  /** An anytime search's paths. */
  solutions: { after: number; path: number[]; cost: number; bound: number | null }[];
  complete: boolean;
  estimates: number[][];
  flaws: Flaws[];
  /** Null for a search without a heuristic. */
  errors: Errors | null;
}

// ---- Drawing.

/** By name. NaN stands for one that is not there. */
type Numbers = Record<string, number>;

interface Spot { x: number; y: number }
type Shape = import("./network.js").Network | import("./grid.js").Grid;
type End = "start" | "goal";

/** What all panes show at the moment. The number -1 stands for no node, or no edge. */
interface View {
  shape: Shape;
  camera: import("./camera.js").Camera;
  start: number;
  goal: number;
  selected: number;
  selectedEdge: number;
  /** The node that the keyboard is connecting to the selected one. */
  connecting: number;
  /** Nodes are coloured by their estimates' errors, and not by their states. */
  showsErrors: boolean;
  /** A node or an end that is being dragged, to where, and over which other node. */
  drag?: { node: number; to: Spot; over: number };
}
