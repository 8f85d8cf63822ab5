import pytest

import pathlab


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    """Runs one graph, without the figures and timed passes that would only cost time."""
    def run_quickly(graph, *algorithms, allow_commands=False, **keys):
        suite = {"graphs": [graph], "algorithms": algorithms, "figures": False, "repetitions": 0}
        return pathlab.run({**suite, **keys}, allow_commands=allow_commands)
    return run_quickly


@pytest.fixture
def diamond():
    """From s to t costs 2 by a, and 4 by b."""
    return {"edges": [["s", "a", 1], ["a", "t", 1], ["s", "b", 2], ["b", "t", 2]],
            "queries": {"pairs": [["s", "t"]]}}
