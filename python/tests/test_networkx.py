"""NetworkX graphs as entries of a suite."""

import networkx
import numpy
import pytest

import pathlab


def test_nodes_come_back_as_they_were(run):
    nodes = [(0, 1), 1, "1", ("a", (2, 3.5)), "two\nlines", "", " NA", "null"]
    graph = pathlab.from_networkx(networkx.path_graph(nodes))
    results = run(graph, "dijkstra", pathlab.solver(lambda *query: nodes[3:]), paths=True,
                  queries={"pairs": [(nodes[3], "null")]})
    assert results.ok
    for runs in results.runs, pathlab.load(results.folder).runs:
        assert list(runs.source) == [nodes[3]] * 2
        assert list(runs.path) == [nodes[3:]] * 2


def test_a_street_map_keeps_its_parallel_edges_attributes_and_degrees(run):
    first, second, third = (2**53 + step for step in range(3))
    streets = networkx.MultiDiGraph(crs="epsg:4326")
    for step, node in enumerate([first, second, third, 5]):
        streets.add_node(node, x=9.5 + step / 1000, y=47.0)
    streets.add_edge(first, second, length=200.5, osmid=[1, 2], geometry=object(), weight=1)
    streets.add_edge(first, second, length=numpy.float64(80.25))
    streets.add_edge(second, third, length=90, name="High Street")
    streets.add_edge(third, first, length=160)

    def search(graph, source, target):
        assert graph[second][third][0]["name"] == "High Street"
        cost, path = networkx.single_source_dijkstra(graph, source, target)
        return {"path": path, "cost": cost}

    graph = pathlab.from_networkx(streets, weight="length", component="largest",
                                  queries={"pairs": [(first, {"near": (9.502, 47)})]})
    runs = run(graph, "astar", pathlab.solver(search)).runs
    assert list(zip(runs.target, runs.status, runs.cost)) == [(third, "optimal", 170.25)] * 2
    assert set(runs["graph.geometry"]) == {"geographic"}


def test_each_graph_of_a_suite_reaches_the_function_as_itself(run):
    triangle = networkx.Graph([(0, 1, {"km": 1, "s": 1}), (1, 2, {"km": 1, "s": 1}),
                               (0, 2, {"km": 5, "s": 1})])
    graphs = [pathlab.from_networkx(triangle, weight, name=weight) for weight in ("km", "s")]
    runs = run(None, pathlab.solver(networkx.dijkstra_path), graphs=graphs,
               queries={"pairs": [(0, 2)]}).runs
    assert list(zip(runs.status, runs.cost)) == [("optimal", 2), ("optimal", 1)]


@pytest.mark.parametrize("attributes", [{}, {"length": -1}, {"length": float("nan")}])
def test_a_bad_weight_names_its_edge(run, attributes):
    graph = networkx.Graph([("a", "b", attributes)])
    with pytest.raises(pathlab.InputError, match="from 'a' to 'b' needs a 'length'"):
        run(pathlab.from_networkx(graph, "length"), "dijkstra")
