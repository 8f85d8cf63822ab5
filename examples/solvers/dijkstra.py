"""Dijkstra's algorithm as a solver for pathlab, with nothing but Python's own library."""

import heapq
import json
import math
import sys

Graph = list[list[tuple[int, int]]]  # for each node, its arcs as (head, weight)


def read_graph(file: str) -> Graph:
    graph: Graph = []
    with open(file, encoding="utf-8", errors="replace") as lines:
        for line in lines:
            if line.startswith("p"):
                graph = [[] for _ in range(int(line.split()[2]) + 1)]
            elif line.startswith("a"):
                tail, head, weight = map(int, line.split()[1:])
                graph[tail].append((head, weight))
    return graph


def search(graph: Graph, source: int, target: int) -> dict[str, object]:
    distances = {source: 0}
    parents: dict[int, int] = {}
    queue = [(0, source)]
    expanded = 0
    while queue:
        distance, node = heapq.heappop(queue)
        if distance > distances[node]:
            continue
        expanded += 1
        if node == target:
            path = [target]
            while path[-1] != source:
                path.append(parents[path[-1]])
            return {"path": path[::-1], "expanded": expanded}
        for head, weight in graph[node]:
            if distance + weight < distances.get(head, math.inf):
                distances[head] = distance + weight
                parents[head] = node
                heapq.heappush(queue, (distance + weight, head))
    return {"path": None, "expanded": expanded}


def main() -> None:
    graph = read_graph(json.loads(input())["graph"])
    print(json.dumps({"ready": True}), flush=True)
    for line in sys.stdin:
        query = json.loads(line)
        print(json.dumps(search(graph, query["source"], query["target"])), flush=True)


if __name__ == "__main__":
    main()
