"""NetworkX's and SciPy's searches beside pathlab's, with every answer verified."""
import math

import networkx as nx
import pathlab
from scipy.sparse.csgraph import dijkstra

G = nx.random_geometric_graph(1000, 0.06, seed=1)
place = nx.get_node_attributes(G, "pos")
def distance(u: int, v: int) -> float: return math.dist(place[u], place[v])


def scipy_dijkstra(matrix: object, source: int, target: int) -> list[int] | None:
    parents, path = dijkstra(matrix, indices=source, return_predecessors=True)[1], [target]
    while parents[path[-1]] >= 0:
        path.append(parents[path[-1]])
    return path[::-1] if path[-1] == source else None


results = pathlab.run({"name": "peers", "queries": {"random": 30}, "graphs": [
    pathlab.from_networkx(G, weight=lambda u, v, _: distance(u, v))], "algorithms": [
    "dijkstra", "astar", "bidirectional-dijkstra",
    pathlab.solver(lambda G, s, t: nx.astar_path(G, s, t, distance), name="networkx-astar"),
    pathlab.solver(lambda G, s, t: nx.bidirectional_dijkstra(G, s, t)[1], name="networkx-bidir"),
    pathlab.solver(scipy_dijkstra, prepare=nx.to_scipy_sparse_array)]})
print(results)
raise SystemExit(0 if results.ok else 1)
