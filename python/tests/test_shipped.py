"""The examples, as a user meets them."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import pathlab

ROOT = Path(__file__).parents[2]


def test_the_peers_stand_in_one_verified_table():
    example = ROOT / "examples/python/peers.py"
    assert len(example.read_text().splitlines()) < 30
    subprocess.run([sys.executable, example], check=True)
    runs = pathlab.load("results/peers").runs
    assert {"astar", "networkx-astar", "networkx-bidir", "scipy_dijkstra"} < set(runs.algorithm)
    assert set(runs.status) == {"optimal"} and runs.time_ns.notna().all()


def test_sokoban_audits_its_deadlocks_and_verifies_three_searches():
    example = ROOT / "examples/python/sokoban.py"
    assert len(example.read_text().splitlines()) < 50
    printed = subprocess.run([sys.executable, example], check=True, stdout=subprocess.PIPE,
                             text=True).stdout
    assert "admissible and consistent" in printed
    assert re.search(r"dead ends +[1-9][0-9,]* of [0-9,]+ get infinity", printed)
    runs = pathlab.load("results/sokoban").runs
    assert runs.algorithm.nunique() == 3 and set(runs.reference) == {"boost"}
    assert set(runs.status) == {"optimal", "suboptimal"}
    assert runs.source[0] == ("porch", (2, 3), frozenset({(2, 2), (3, 2)}))


def test_the_jugs_speak_the_protocol_alone():
    runs = pathlab.run(ROOT / "examples/solvers/jugs.yaml", allow_commands=True).runs
    assert set(runs.status) == {"optimal"} and (runs.space_ns < runs.time_ns).all()
    assert runs.target[0] == "2 litres"


def rows_without_times(text):
    rows = [line.split() for line in text.splitlines() if re.match(r"  [a-z]+ +[0-9]", line)]
    return [row[:-2] if len(row) == 6 else row for row in rows]


@pytest.mark.parametrize("block, name", enumerate(["learned.py", "learned_tiles.py"]))
def test_the_manual_shows_what_the_learned_guides_print(block, name):
    example = ROOT / "examples/python" / name
    assert len(example.read_text().splitlines()) < 60
    printed = subprocess.run([sys.executable, example], check=True, stdout=subprocess.PIPE,
                             text=True).stdout
    blocks = re.findall(r"```text\n(.*?)```", (ROOT / "docs/bounded.md").read_text(), re.DOTALL)
    shown = rows_without_times(blocks[block])
    assert len(shown) == 6 and rows_without_times(printed) == shown
