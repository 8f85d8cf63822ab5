"""Fit a model of the cost to go, see how wrong it is, and use it within a bound of 1.1."""
import math

import networkx as nx
import numpy as np
import pathlab

Cell = tuple[int, int]


def slowness(x: float, y: float) -> float:
    return 1.5 + 0.5 * math.sin(x / 7) * math.cos(y / 9)


def features(node: Cell, target: Cell) -> list[float]:
    """The straight line, and the same weighted by the ground at three points on it."""
    (x, y), (u, v), line = node, target, math.dist(node, target)
    ground = sum(slowness(x + (u - x) * part, y + (v - y) * part) for part in (1/6, 1/2, 5/6)) / 3
    return [line, line * ground]


G = nx.strong_product(nx.path_graph(50), nx.path_graph(50))  # a grid with diagonals
nx.set_node_attributes(G, {cell: cell for cell in G}, "pos")
for a, b, edge in G.edges(data=True):
    edge["weight"] = round(math.dist(a, b) * (slowness(*a) + slowness(*b)) / 2, 3)

samples = [(features(node, target), cost) for target in [(3, 5), (40, 12), (22, 47)]
           for node, cost in nx.single_source_dijkstra_path_length(G, target).items()]
inputs, costs = zip(*samples)
solved = np.linalg.lstsq(np.array(inputs), np.array(costs), rcond=None)
fit: list[float] = solved[0].round(3).tolist()
model = pathlab.heuristic(
    lambda node, target: sum(c * f for c, f in zip(fit, features(node, target))))

suite = {
    "name": "learned",
    "graphs": [pathlab.from_networkx(G, name="hills", queries={"random": 40})],
    "algorithms": [
        "astar",
        {"name": "trusting", "algorithm": "astar", "heuristic": model},
        {"name": "weighted", "algorithm": "astar", "weight": 1.1},
        {"name": "focal", "algorithm": "focal", "weight": 1.1, "guide": model},
        {"name": "ees", "algorithm": "ees", "weight": 1.1, "guide": model, "distance": model},
    ],
}
print(pathlab.audit(suite))

results = pathlab.run(suite)
runs = results.runs.assign(ratio=results.runs.cost / results.runs.optimal_cost)
print(runs.groupby("algorithm", sort=False).agg(
    expanded=("expanded", "mean"), again=("reexpanded", "mean"),
    mean_ratio=("ratio", "mean"), worst_ratio=("ratio", "max")).round(3))
raise SystemExit(0 if results.ok else 1)
