"""Writes a suite of Python objects as files that the program can read."""

import hashlib
import itertools
import json
import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ._arrays import GivenArray
from ._functions import Function
from ._networkx import GivenGraph
from ._program import InputError
from ._spaces import Space

INPUTS = "python-inputs"  # within the results folder
GRAPH_SUFFIX = ".networkx.json"


def file_name(name: str) -> str:
    return re.sub(r"^[-.+]|[^-.+\w]", "_", name[:60]) or "_"


class SuiteWriter:
    """Pickles go to the `private` folder: they hold whole modules, and so perhaps passwords."""

    def __init__(self, results: Path, private: Path, allow_commands: bool) -> None:
        self._folder = results / INPUTS
        self._private = private
        self._allow_commands = allow_commands
        self._graphs: list[GivenGraph] = []
        self._arrays = 0
        self._commands: dict[Function, dict[str, Any]] = {}
        self.spaces: dict[str, Space] = {}  # by the names of their commands

    @property
    def has_functions(self) -> bool:
        return bool(self._commands)

    def write(self, suite: Mapping[str, Any]) -> Path:
        """Returns the suite's file, which is JSON and therefore YAML."""
        graphs = suite.get("graphs", [])
        if not isinstance(graphs, (list, tuple)):
            graphs = [graphs]
        # Graphs come first, since each function is packed together with them.
        entries = [self._graph_entry(entry, suite.get("queries")) for entry in graphs]
        plain = self._plain({**suite, "graphs": entries})
        return self._save("suite.yaml", json.dumps(plain, indent=1, ensure_ascii=False).encode())

    def _save(self, name: str, content: bytes) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / name).write_bytes(content)
        return self._folder / name

    def _graph_entry(self, entry: Any, shared_queries: Any) -> Any:
        if hasattr(entry, "is_multigraph"):
            raise InputError("give a NetworkX graph as pathlab.from_networkx(G)")
        if hasattr(entry, "shape"):
            raise InputError("give an array as pathlab.from_array(array, blocked=1)")
        if isinstance(entry, Mapping) and isinstance(entry.get("file"), GivenArray):
            self._arrays += 1
            return {**entry, "file": self._save(f"{self._arrays}.npy", entry["file"].content)}
        function = entry.get("command") if isinstance(entry, Mapping) else None
        if isinstance(function, Function) and function.service.space is not None:
            self.spaces[self._command(function)["name"]] = function.service.space
        if not isinstance(entry, Mapping) or not isinstance(entry.get("file"), GivenGraph):
            return entry
        given: GivenGraph = entry["file"].settled()
        self._graphs.append(given)
        content = json.dumps(given.node_link()).encode()
        file = self._save(hashlib.sha256(content).hexdigest()[:12] + GRAPH_SUFFIX, content)
        written: dict[str, Any] = {**entry, "file": file}
        if given.weight_option() != "weight":
            written["weight"] = given.weight_option()
        queries = entry.get("queries", shared_queries)
        if isinstance(queries, Mapping) and "pairs" in queries:
            written["queries"] = {**queries, "pairs": given.named_pairs(queries["pairs"])}
        return written

    def _unused_name(self, name: str) -> str:
        taken = {command["name"] for command in self._commands.values()}
        numbered = (f"{name}-{number}" for number in itertools.count(2))
        return next(free for free in itertools.chain([name], numbered) if free not in taken)

    def _command(self, function: Function) -> dict[str, Any]:
        if function not in self._commands:
            # A heuristic needs the classes of the spaces' states, and their goal tests.
            packed, checksum = function.packed([] if function.service.space else self._graphs,
                                               self.spaces if function.service.estimate else {})
            name = f"{len(self._commands) + 1}-{file_name(function.name)}.sha256"
            (self._private / name).with_suffix(".pickle").write_bytes(packed)
            # The command names this file, so the function's rows are keyed by its content.
            file = self._save(name, checksum.encode())
            worker = Path(__file__).with_name("_worker.py")
            self._commands[function] = {"name": self._unused_name(function.name),
                                        "run": [sys.executable, str(worker), str(file.absolute())]}
        return self._commands[function]

    def _plain(self, value: Any, key: str = "") -> Any:
        if isinstance(value, Function):
            return self._command(value)
        # The program is told to allow commands for the functions' sake, so it cannot check this.
        if key == "command" and not self._allow_commands:
            raise InputError(f"this suite would start {value}; if you trust it, "
                             "pass allow_commands=True")
        if isinstance(value, Mapping):
            return {str(name): self._plain(item, str(name)) for name, item in value.items()}
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if hasattr(value, "tolist"):  # NumPy's numbers and arrays
            return self._plain(value.tolist())
        if value is None or isinstance(value, (str, int, float)):
            return value
        if isinstance(value, Iterable):
            return [self._plain(item) for item in value]
        advice = "; wrap it in pathlab.solver or pathlab.heuristic" if callable(value) else ""
        raise InputError(f"a suite cannot hold {value!r}{advice}")
