"""Reads the files that the program gives to a solver."""

import functools
import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any


def plain_nodes(names: Sequence[str]) -> Sequence[Hashable]:
    """Whole numbers if all names are, so that 007 stays text."""
    if all(re.fullmatch("0|-?[1-9][0-9]*", name) for name in names):
        return [int(name) for name in names]
    return names


def lines_of(file: str) -> Iterator[str]:
    with open(file, encoding="utf-8", errors="replace", newline="\n") as lines:
        yield from (line.removesuffix("\n") for line in lines)


class ExportedGraph:
    """The graph of a greeting. Its nodes are numbered from 1."""

    def __init__(self, greeting: Mapping[str, Any]) -> None:
        self._greeting = greeting
        self.scale: int = greeting["scale"]
        self._has_corners = greeting.get("moves") == "any"
        self.node_count = 0
        self.directed = True
        self.names: list[str] = []  # empty if the nodes have none
        for line in lines_of(greeting["graph"]):
            # Names come after the arcs, and a grid has none.
            if line.startswith("a "):
                if "width" in greeting:
                    break
            elif line.startswith("p "):
                self.node_count = int(line.split()[2])
            elif line.startswith("c node "):
                self.names.append(line.split(" ", 3)[3])
            elif line == "c directed false":
                self.directed = False

    @functools.cached_property
    def cheapest_arcs(self) -> dict[tuple[int, int], float]:
        """In the user's units, and both ways for an undirected edge."""
        arcs: dict[tuple[int, int], float] = {}
        weights: dict[bytes, float] = {}  # most maps have only a few
        with open(self._greeting["graph"], "rb") as lines:
            for line in lines:
                if not line.startswith(b"a "):
                    continue
                _, tail, head, text = line.split()
                if (weight := weights.get(text)) is None:
                    whole, rest = divmod(int(text), self.scale)
                    weight = weights[text] = int(text) / self.scale if rest else whole
                arc = int(tail), int(head)
                if arcs.setdefault(arc, weight) > weight:
                    arcs[arc] = weight
        return arcs

    def points(self) -> dict[int, tuple[float, ...]]:
        points = {}
        scale = 1.0
        for line in lines_of(self._greeting["coordinates"]):
            if line == "c geometry geographic":
                scale = 1e6
            elif line.startswith("c scale "):
                scale = float(line.split()[2])
            elif line.startswith(("v ", "c exact ")):
                number, *axes = line.removeprefix("c ").split()[1:]
                points[int(number)] = tuple(float(axis) / scale for axis in axes)
        return points

    def nodes(self) -> dict[int, Hashable]:
        """By number: an open cell or a corner is (x, y), and any other node its name or number."""
        if self._has_corners:
            across = self._greeting["width"]
            return {number: ((number - 1) % across, (number - 1) // across)
                    for number in sorted({tail for tail, _ in self.cheapest_arcs})}
        if "map" in self._greeting:
            rows = Path(self._greeting["map"]).read_text().splitlines()[4:]
            return {y * len(row) + x + 1: (x, y)
                    for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "@"}
        if width := self._greeting.get("width"):  # a grid with terrain has no map
            return {cell + 1: (cell % width, cell // width) for cell in range(self.node_count)}
        first = self._greeting.get("first_number", 1)
        return dict(enumerate(plain_nodes(self.names) or range(first, first + self.node_count), 1))

    @staticmethod
    def told_apart(nodes: Mapping[int, Hashable]) -> dict[int, Hashable]:
        """Near a turn restriction a node has copies with its id. In a graph each needs its own."""
        largest = max((node for node in nodes.values() if isinstance(node, int)), default=0)
        numbers: dict[Hashable, int] = {}
        for number, node in nodes.items():
            if node in numbers:
                node = largest + number if isinstance(node, int) else f"{node}#{number}"
            numbers[node] = number
        return {number: node for node, number in numbers.items()}

    def as_networkx(self, nodes: Mapping[int, Hashable]) -> Any:
        import networkx

        graph = networkx.DiGraph() if self.directed else networkx.Graph()
        graph.add_nodes_from(nodes.values())
        if "array" in self._greeting:
            import numpy

            graph.graph["array"] = numpy.load(self._greeting["array"])
        if width := self._greeting.get("width"):
            margin = int(self._has_corners)  # these two count cells
            graph.graph.update(width=width - margin, height=self.node_count // width - margin)
        if "resolution" in self._greeting:
            graph.graph["resolution"] = self._greeting["resolution"]
        if width and "resolution" not in self._greeting:
            for (column, row), attributes in graph.nodes(data=True):
                x, y = float(column), float(row)
                attributes.update(pos=(x, y), x=x, y=y)
        elif "coordinates" in self._greeting:
            points = self.points()
            for number, node in nodes.items():
                point = points[number]
                graph.nodes[node].update(pos=point, x=point[0], y=point[1])
        graph.add_edges_from([(nodes[tail], nodes[head], {"weight": weight})
                              for (tail, head), weight in self.cheapest_arcs.items()
                              if self.directed or tail <= head])
        return graph
