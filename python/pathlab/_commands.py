"""The program's commands, as functions."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ._program import PathlabError, as_flags, call
from ._results import Audit, Outcome, Results, Spaces, read_audit, read_results
from ._suite import SuiteWriter, file_name

Location = str | os.PathLike[str]
Suite = Mapping[str, Any] | Location


def call_on_suite(command: str, suite: Suite, out: Location | None, allow_commands: bool,
                  progress: bool, **flags: object) -> tuple[bool, str, Path, Spaces]:
    name = suite.get("name", "suite") if isinstance(suite, Mapping) else Path(suite).stem
    folder = Path("results", file_name(str(name))) if out is None else Path(out)
    spaces: Spaces = {}
    with tempfile.TemporaryDirectory() as private:
        if isinstance(suite, Mapping):
            writer = SuiteWriter(folder, Path(private), allow_commands)
            suite = writer.write(suite)
            allow_commands = allow_commands or writer.has_functions
            spaces = writer.spaces
            flags["base"] = "."
        flags.update(out=folder, allow_commands=allow_commands)
        result = folder / "audit.csv" if command == "audit" else None
        return *call([command, *as_flags(flags), "--", os.fspath(suite)], progress,
                     {"PATHLAB_FUNCTIONS": private}, result), folder, spaces


def run(suite: Suite, out: Location | None = None, *, jobs: int = 1, fresh: bool = False,
        retime: bool = False, only: str | Sequence[str] = (), data: Location | None = None,
        allow_commands: bool = False, progress: bool = True) -> Results:
    """Run a suite: a dictionary, a YAML file, or the name of a shipped one.

    The other arguments are the flags of `pathlab run`. Functions given through `solver` and
    `heuristic` always run; any other `command` needs `allow_commands`.
    """
    ok, text, folder, spaces = call_on_suite("run", suite, out, allow_commands, progress, jobs=jobs,
                                             fresh=fresh, retime=retime, only=only, data=data)
    return read_results(ok, text, folder, spaces, report=folder)


def load(folder: Location) -> Results:
    """Read stored results, without changing their folder. Incomplete ones are not `ok`."""
    # The folder's own report is out of date if its last run was interrupted.
    with tempfile.TemporaryDirectory() as report:
        try:
            ok, text = call(["report", f"--out={report}", "--", os.fspath(folder)], progress=True)
        except PathlabError:
            if not Path(report, "report.html").exists():
                raise
            ok, text = False, Path(report, "tables/summary.txt").read_text(encoding="utf-8")
        return read_results(ok, text, Path(folder), {}, report=Path(report))


def audit(suite: Suite, out: Location | None = None, *, targets: int | None = None,
          nodes: bool = False, data: Location | None = None, allow_commands: bool = False,
          progress: bool = True) -> Audit:
    """Test a suite's heuristics on every node and arc, as `pathlab audit` does."""
    return read_audit(*call_on_suite("audit", suite, out, allow_commands, progress,
                                     targets=targets, nodes=nodes, data=data))


def stress(suite: Suite, out: Location | None = None, *, allow_commands: bool = False,
           progress: bool = True, **flags: object) -> Outcome:
    """Look for a small graph on which an algorithm fails, with the flags of `pathlab stress`."""
    if isinstance(suite, Mapping):
        # The program makes its own graphs, but a suite must have one.
        suite = {"name": "stress", "graphs": [{"edges": [["s", "t", 1]]}], **suite}
    return Outcome(*call_on_suite("stress", suite, out, allow_commands, progress, **flags)[:3])
