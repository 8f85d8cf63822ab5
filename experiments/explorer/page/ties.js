// Which of two equal nodes each search takes first, in words.

/** By the option `ties`. @type {Record<string, string>} */
const chosenRules = {
  "high-g": "the larger g, then to the newest",
  "low-g": "the smaller g, then to the newest",
  lifo: "the newest",
  fifo: "the oldest",
  name: "the first name in the alphabet",
};

/** Of algorithms that have no such option. @type {Record<string, string>} */
const fixedRules = {
  focal: "the smaller f",
  dps: "the smaller h",
  "anytime-astar": "the smaller h",
  jps: "the newest",
  "jps-plus": "the newest",
  "contraction-hierarchy": "the newest",
  "ida-star": "the last one stacked",
  bts: "the last one stacked",
  rbfs: "the last child",
};

/** @param {Record<string, string>} settings with their defaults */
export function tieText({ algorithm, ties, queue }) {
  const rule = queue === "batched" ? "" : (chosenRules[ties] ?? fixedRules[algorithm]);
  return rule ? `Ties go to ${rule}.` : "It states no rule for ties.";
}
