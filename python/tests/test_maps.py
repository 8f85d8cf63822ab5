"""Maps as people have them, checked against NetworkX on rules that are written out again here."""

import itertools
import json
import math
import os
import struct
import subprocess
import zipfile
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import pathlab

DATA = Path(os.environ.get("PATHLAB_DATA", "no data"))
MAZE = np.array([[0, 1, 0, 0, 0], [0, 1, 0, 1, 0], [0, 0, 0, 1, 0]])
ACROSS = {"pairs": [[(0, 0), (4, 2)]]}  # which costs 10
CORNER_RULES = ["never", "single", "always"]


def needs(name):
    return pytest.mark.skipif(not (DATA / name).exists(), reason=f"needs {name} in PATHLAB_DATA")


def program(*words):
    return subprocess.run([os.environ.get("PATHLAB", "pathlab"), *words], text=True,
                          capture_output=True)


def graph_of(costs, corner_cutting, charge):
    G = nx.DiGraph()
    cells = {(x, y) for y, x in np.argwhere(costs > 0).tolist()}
    G.add_nodes_from(cells)
    for (x, y), dx, dy in itertools.product(cells, (-1, 0, 1), (-1, 0, 1)):
        walls = sum(side not in cells for side in [(x + dx, y), (x, y + dy)])
        if (x + dx, y + dy) in cells and walls <= CORNER_RULES.index(corner_cutting):
            there = costs[y + dy, x + dx]
            cost = there if charge == "entered" else (costs[y, x] + there) / 2
            G.add_edge((x, y), (x + dx, y + dy), weight=math.hypot(dx, dy) * cost)
    return G


def cell(name):
    return tuple(map(int, name.split(",")))


@pytest.mark.parametrize("decimals", [1, 15])
def test_costs_and_corner_rules_agree_with_networkx(run, decimals):
    random = np.random.default_rng(decimals)
    costs = random.uniform(0.1, 3, (9, 12)).round(decimals) * (random.random((9, 12)) > 0.3)
    costs[4, 4] = 90_000 / 7 ** (decimals > 1)  # its arcs need more than 32 bits
    entry = pathlab.from_array(costs, values="costs", charge=["mean", "entered"],
                               corner_cutting=CORNER_RULES, queries={"random": 8})
    runs = run(entry, "astar", "bidirectional-astar", "nbs", "contraction-hierarchy", "boost-astar",
               {"name": "back", "algorithm": "astar", "reverse": True, "heuristic": "landmarks"},
               {"name": "batched", "algorithm": "astar", "queue": "batched"}).runs
    assert len(runs) == 6 * 8 * 7 and set(runs.status) == {"optimal"}
    for rules, rows in runs.groupby(["graph.corner_cutting", "graph.charge"]):
        G = graph_of(costs, *rules)
        assert rows.cost.tolist() == pytest.approx(
            [nx.dijkstra_path_length(G, cell(row.source), cell(row.target))
             for row in rows.itertuples()], rel=1e-6)


@pytest.mark.parametrize("keys", [{"corner_cutting": "single"}, {"values": "costs"}])
@pytest.mark.parametrize("algorithm", ["jps", {"algorithm": "astar", "successors": "canonical"}])
def test_searches_that_need_a_plain_grid_refuse_others(run, keys, algorithm):
    with pytest.raises(pathlab.InputError, match="no terrain.* no corner cutting"):
        run(pathlab.from_array(MAZE + 1, **{"blocked": [], **keys}), algorithm)


def test_the_audit_shows_what_the_plain_distance_does_below_cost_1():
    costs = np.array([[1.0] * 9, [0.25] * 9])
    plain = {"name": "plain", "algorithm": "astar", "heuristic": {"type": "octile", "scale": 1}}
    pathlab.audit({"graphs": [pathlab.from_array(costs, values="costs")],
                   "algorithms": ["astar", plain]}, out="audit", targets=3)
    faults = pd.read_csv("audit/audit.csv").groupby("algorithm").inconsistent_arcs.sum()
    assert faults["astar"] == 0 and faults["plain"] > 0
    text = program("audit", "audit/python-inputs/suite.yaml", "--base=.", "--targets=1").stdout
    assert "plain distance      is this with weight 4, which is not admissible" in text


def test_arrays_of_every_type_and_order(run):
    arrays = {kind: MAZE.astype(kind) for kind in ["?", "u1", ">i2", "i4", "u8", "f2", ">f4", "f8"]}
    arrays.update(fortran=np.asfortranarray(MAZE), channel=MAZE[None, None])
    np.savez_compressed("all.npz", **arrays)
    runs = run({"file": "all.npz", "array": list(arrays), "blocked": 1}, "jps", queries=ACROSS).runs
    assert runs.cost.tolist() == [10] * len(arrays)
    negative = pathlab.from_array(-MAZE.astype("i1"), blocked=-1)
    assert run(negative, "astar", queries=ACROSS).runs.cost.tolist() == [10]
    with pytest.raises(pathlab.InputError, match="choose one of '\\?', 'u1'"):
        run({"file": "all.npz", "blocked": 1}, "astar")


def test_an_archive_that_unpacks_past_the_limit_is_refused(run):
    with zipfile.ZipFile("huge.npz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.npy", bytes(1000))
    packed = bytearray(Path("huge.npz").read_bytes())
    for size, message in [(2 ** 31, "1024 MiB"), (10, "damaged")]:
        struct.pack_into("<I", packed, packed.rindex(b"PK\1\2") + 24, size)
        Path("huge.npz").write_bytes(packed)
        with pytest.raises(pathlab.InputError, match=message):
            run({"file": "huge.npz", "blocked": 1}, "astar")


def test_prepare_finds_each_map_of_a_stack(run):
    def prepare(G):
        assert G.graph["array"].shape == (3, 5) and G.graph["array"].dtype == np.float32
        assert sorted(G) == sorted((x, y) for y, x in np.argwhere(G.graph["array"] == 0))
        return G.graph["array"]

    heuristic = pathlab.heuristic(lambda array, node, target: 0, prepare=prepare)
    stack = np.stack([MAZE, MAZE * 0]).astype(np.float32)
    runs = run(pathlab.from_array(stack, blocked=1, moves=4),
               {"algorithm": "astar", "heuristic": heuristic}, queries=ACROSS).runs
    assert dict(zip(runs.graph_id, runs.cost)) == {"array-map-0": 10, "array-map-1": 6}


def save_as_pngs(grey, folder):
    """Returns the names. Where a picture is transparent, it hides the opposite colour."""
    white = grey >= 254
    opacity = np.where(white, 0, 255).astype(np.uint8)
    palette = Image.fromarray(255 - grey).convert("P")
    palette.putpalette([255 - index for index in range(256) for _ in "rgb"])
    pictures = {"grey": Image.fromarray(grey),
                "deep": Image.fromarray(grey.astype(np.uint16) * 257),
                "colour": Image.fromarray(grey).convert("RGB"), "palette": palette,
                "opaque": Image.fromarray(grey).convert("RGBA"),
                "clear": Image.fromarray(np.dstack([grey * ~white, opacity]), "LA")}
    Path(folder).mkdir(exist_ok=True)
    for name, picture in pictures.items():
        picture.save(f"{folder}/{name}.png")
    return sorted(pictures)


def families(graphs):
    results = pathlab.run({"graphs": graphs, "algorithms": ["astar"], "queries": ACROSS,
                           "figures": False, "repetitions": 0,
                           "tables": [{"name": "t", "rows": ["family", "graph_id"]}]})
    assert set(results.runs.cost) == {10}
    table = pd.read_csv(Path(results.folder, "tables/t.csv"))
    return table.groupby("family").graph_id.apply(sorted).to_dict()


def test_a_folder_a_glob_and_a_stack_are_each_one_family():
    names = save_as_pngs(np.where(MAZE, 90, 255).astype(np.uint8), "pictures")
    Path("pictures/README.txt").write_text("not a map")
    Image.fromarray(MAZE == 0).save("pictures/one-bit.png")
    for world in "ab":
        Path("worlds", world).mkdir(parents=True)
        np.savetxt(f"worlds/{world}/map.csv", MAZE, delimiter=",")
    np.save("stack.npy", [MAZE, MAZE])
    assert families([{"file": "pictures"}, {"file": "stack.npy", "blocked": 1},
                     {"file": "worlds/*/map.csv", "format": "grid", "blocked": 1}]) == {
        "pictures": sorted([*names, "one-bit"]), "stack": ["stack-map-0", "stack-map-1"],
        "map": ["map-a", "map-b"]}


def save_robot_map(image, origin="[10, 20, 0]", resolution="0.05"):
    Path("room.yaml").write_text(f"image: {image}\nresolution: {resolution}\norigin: {origin}\n"
                                 "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n")


def route(file, source, target, *options):
    ended = program("solve", file, f"--from-near={source}", f"--to-near={target}", "--format=json",
                    *(word for option in options for word in ["--graph-option", option]))
    return json.loads(ended.stdout)["answers"][0] if ended.returncode == 0 else ended.stderr


def test_a_robots_route_is_in_metres():
    save_as_pngs(np.choose(MAZE * [1, 2, 1, 1, 1], [254, 0, 205]).astype(np.uint8), ".")
    save_robot_map("/home/robot/deep.png")
    ends = "10.02,20.13", "10.23,20.02"
    answer = route("room.yaml", *ends)
    assert (answer["cost"], answer["points"][0], answer["points"][-1]) == (
        0.5, [10.025, 20.125], [10.225, 20.025])
    assert route("room.yaml", *ends, "unknown=open", "moves=4")["cost"] == 0.3
    assert route("room.yaml", "10.01,20.14", ends[1], "moves=any")["points"][0] == [10, 20.15]
    assert "fits nowhere" in route("room.yaml", "10,20", "10,20", "radius=0.03")
    save_robot_map("colour.png", f"[0, 0, {math.pi / 2}]")
    assert route("room.yaml", "-0.13,0.02", "-0.02,0.23")["path"][::10] == ["0,0", "4,2"]
    save_robot_map("clear.png")
    assert "no cell of this map is free" in route("room.yaml", "10,20", "10,20")


@pytest.mark.parametrize("origin, resolution", [
    ("[-10, -10, 0]", "0.05"), ("[-10.1234567, -10, 0.5]", "0.05"),
    ("[500000.1, 5400000.3, 2]", "0.05"), ("[0, 0, 0]", "0.05000000074505806")])
def test_distances_between_a_robots_points_are_consistent(origin, resolution):
    Image.new("L", (12, 9), 254).save("room.pgm")
    save_robot_map("room.pgm", origin, resolution)

    def straight(factor):
        return pathlab.heuristic(lambda at, a, b: factor * math.dist(at[a], at[b]),
                                 prepare=lambda G: dict(G.nodes(data="pos")), declare="consistent")

    example = Path(__file__).parents[2] / "examples/solvers/octile.py"
    octile = {"type": "external", "command": ["python3", str(example)], "declare": "consistent"}
    heuristics = {"straight": straight(1), "octile": octile, "high": straight(1.00001)}
    pathlab.audit({"graphs": [{"file": "room.yaml"}], "figures": False, "algorithms": [
        {"name": name, "algorithm": "astar", "heuristic": heuristic}
        for name, heuristic in heuristics.items()]}, out="audit", targets=3, allow_commands=True)
    audit = pd.read_csv("audit/audit.csv").groupby("algorithm")
    faults = audit.inconsistent_arcs.sum() + audit.inadmissible_nodes.sum()
    assert faults["straight"] == faults["octile"] == 0 < faults["high"]
    assert audit.mean_accuracy.min()["octile"] == pytest.approx(1)


def test_a_robots_picture_keys_its_rows_and_is_bundled(run):
    save_robot_map("room.pgm")
    for walls, cost in [(MAZE, 0.5), (MAZE * 0, 0.3)]:
        Image.fromarray(np.where(walls, 0, 254).astype(np.uint8)).save("room.pgm")
        Path("suite.yaml").write_text(json.dumps({
            "graphs": [{"file": "room.yaml", "moves": 4}], "algorithms": ["astar"],
            "queries": ACROSS, "figures": False}))
        assert pathlab.run("suite.yaml").runs.cost.tolist() == [cost]
    assert program("bundle", "results/suite", "--out", "b.tar.gz").returncode == 0
    assert "/room.pgm" in subprocess.check_output(["tar", "tf", "b.tar.gz"], text=True)


def test_exported_costs_keep_their_direction(run):
    graph = {"generator": "painted", "name": "p", "rows": [".ab"], "cells": {"a": 0.5, "b": 3},
             "charge": "entered", "queries": {"pairs": [[(0, 0), (2, 0)], [(2, 0), (0, 0)]]}}
    Path("suite.yaml").write_text(json.dumps({"graphs": [graph], "algorithms": ["astar"]}))
    assert program("export", "suite.yaml", "--out", ".").returncode == 0
    solver = pathlab.solver(nx.dijkstra_path)
    for entry in [graph, {"file": "p.gr", "queries": {"file": "p.p2p"}}]:
        assert run(entry, "astar", solver).runs.cost.tolist() == [3.5, 1.5] * 2


def test_an_export_leaves_no_stale_file_beside_its_own():
    def export(cost):
        graph = {"generator": "painted", "name": "p", "rows": ["..a"], "cells": {"a": cost}}
        Path("suite.yaml").write_text(json.dumps({"graphs": [graph], "algorithms": ["astar"]}))
        ended = program("export", "suite.yaml", "--out", "out")
        return ended, {file.name: file.read_text() for file in Path("out").iterdir()}

    _, plain = export(1)
    ended, files = export(9)
    assert ended.returncode == 2 and "out/p.map" in ended.stderr and files == plain
    for name in ["p.map", "p.scen"]:
        Path("out", name).unlink()
    ended, files = export(9)
    assert ended.returncode == 0 and sorted(files) == ["p.co", "p.gr", "p.p2p"]


@pytest.mark.parametrize("name", ["maze.JPG", "maze.bmp"])
def test_other_pictures_are_to_be_converted(run, name):
    Image.new("L", (5, 3), 255).save(name)
    with pytest.raises(pathlab.InputError, match="convert it to PNG"):
        run({"file": name}, "astar")


def test_row_names_settles_a_first_column_that_counts(run):
    Path("m.csv").write_text("1,9,9\n2,9,9\n3,9,9\n")
    runs = run({"file": "m.csv", "format": "grid", "values": "costs", "row_names": [True, False]},
               "astar", queries={"pairs": [[(0, 0), (0, 2)]]}).runs
    assert runs.cost.tolist() == [18, 4]


@needs("arrays/mazes_032_moore_c8.npz")
def test_the_test_mazes_have_their_listed_distances():
    file = DATA / "arrays/mazes_032_moore_c8.npz"
    goals, listed = (np.load(file)[name][:, 0] for name in ["arr_9", "arr_11"])
    graphs = [{"file": file, "array": "arr_8", "map": index, "blocked": 0, "diagonal": 1,
               "corner_cutting": "always", "queries": {"pairs": [[np.argwhere(goal)[0][::-1]] * 2]}}
              for index, goal in enumerate(goals)]
    pathlab.audit({"graphs": graphs, "algorithms": ["astar"], "figures": False}, "o", nodes=True)
    nodes = pd.read_csv("o/audit-nodes.csv").query("0 < distance < inf")
    ours = {(int(row.graph_id.split("-")[-1]), *cell(row.node)[::-1]): row.distance
            for row in nodes.itertuples()}
    reached = (listed < 0) & (listed > listed.min())
    assert ours == {tuple(place): -listed[tuple(place)] for place in np.argwhere(reached)}
    assert len(ours) + len(goals) == 44_635


@pytest.mark.parametrize("squeeze", [False, True])
def test_a_function_gets_the_corners_that_dijkstra_searches(run, squeeze):
    def shortest(G, source, target):
        assert (G.graph["width"], G.graph["height"]) == (9, 7)
        return nx.dijkstra_path(G, source, target)

    walls = (np.random.default_rng(1).random((7, 9)) < 0.35).astype(int)
    cells = [(x, y) for y, x in np.argwhere(walls == 0).tolist()]
    pairs = [[source, target] for source in cells[::5] for target in cells[1::3]]
    graph = pathlab.from_array(walls, blocked=1, moves="any", squeeze=squeeze,
                               queries={"pairs": pairs})
    runs = run(graph, "dijkstra", pathlab.solver(shortest, promise="none")).runs
    ours, theirs = (runs[runs.algorithm == name] for name in ("dijkstra", "shortest"))
    assert list(theirs.status) == list(ours.status)
    assert list(theirs.cost) == pytest.approx(list(ours.cost), nan_ok=True)
    assert ours.cost.count() > 20
