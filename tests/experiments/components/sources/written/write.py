"""Writes the graphs in this folder with NetworkX, igraph and SciPy, in their default settings.

distances.tsv gets a row for each file and node: NetworkX's own distances from it to the nodes of
that file's rows, or -1 for no path.
"""

import json
import os
import random
from typing import Any, Callable, Iterator

import igraph
import networkx as nx
import scipy.io

NAMES: dict[str, list[Any]] = {
    "numbers": [0, 1, 2, 3],
    "words": ["Zürich", "O'Hare", "A&B", "東京"],
    "tuples": [(0, 0), (0, 1), (1, "a b"), (1, (2, 3))],
}


def example(kind: Any, names: list[Any], seed: int) -> Any:
    chance = random.Random(seed)
    graph = kind()
    for name in names:
        graph.add_node(name, pos=[chance.randrange(9), chance.randrange(9)])
    for tail, head in [(0, 1), (1, 2), (2, 0), (2, 3), (0, 1), (1, 0), (3, 3)]:
        graph.add_edge(names[tail], names[head], weight=chance.uniform(0.1, 9))
    graph.add_edge(names[0], names[3], weight=12, name="it's {a}, \"b\": 1", toll=float("nan"))
    graph.add_edge(names[1], names[3], data={"weight": 7})
    return graph


def write_all(stem: str, graph: Any) -> Iterator[tuple[str, Callable[[Any], Any]]]:
    """Gives each file, and what it calls a node."""
    nx.write_edgelist(graph, f"{stem}.edgelist")
    yield f"{stem}.edgelist", str
    nx.write_gml(graph, f"{stem}.gml", stringizer=str)
    yield f"{stem}.gml", str
    with open(f"{stem}.json", "w") as file:
        json.dump(nx.node_link_data(graph), file)
    yield f"{stem}.json", str
    if graph.is_multigraph():
        return  # a matrix would add up parallel edges
    nodes = list(graph)
    scipy.io.mmwrite(f"{stem}.mtx", nx.to_scipy_sparse_array(graph))
    yield f"{stem}.mtx", lambda node: nodes.index(node) + 1
    scipy.io.mmwrite(f"{stem}-dense.mtx", nx.to_numpy_array(graph))
    yield f"{stem}-dense.mtx", lambda node: nodes.index(node) + 1
    edges = [(str(u), str(v), weight) for u, v, weight in graph.edges(data="weight", default=1)]
    other = igraph.Graph.TupleList(edges, directed=graph.is_directed(), weights=True)
    other.write_gml(f"{stem}-igraph.gml", creator="example")
    yield f"{stem}-igraph.gml", str
    other.write_graphml(f"{stem}-igraph.graphml")
    yield f"{stem}-igraph.graphml", lambda node: f"n{other.vs.find(str(node)).index}"


def main() -> None:
    os.chdir(os.path.dirname(os.path.abspath(__file__)))
    examples = [
        (nx.Graph, "numbers"),
        (nx.DiGraph, "words"),
        (nx.MultiGraph, "words"),
        (nx.MultiDiGraph, "tuples"),
    ]
    with open("distances.tsv", "w", encoding="utf-8") as table:
        for seed, (kind, names) in enumerate(examples):
            graph = example(kind, NAMES[names], seed)
            lengths = dict(nx.all_pairs_dijkstra_path_length(graph))
            for file, name_of in write_all(f"{kind.__name__.lower()}-{names}", graph):
                for source in graph:
                    row = [f"{lengths[source].get(target, -1):.12g}" for target in graph]
                    print(file, name_of(source), *row, sep="\t", file=table)


if __name__ == "__main__":
    main()
