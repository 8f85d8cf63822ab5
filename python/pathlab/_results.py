"""Reads the files that the program wrote."""

from __future__ import annotations

import ast
import html
import json
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ._exported import plain_nodes
from ._spaces import Space
from ._states import NOTATION, StateTexts
from ._suite import GRAPH_SUFFIX, INPUTS

if TYPE_CHECKING:
    from pandas import DataFrame

Spaces = Mapping[str, Space]  # by the names of their commands

# Names are text, even those such as NA and 007.
NAME_COLUMNS = ["graph", "algorithm", "graph_id", "algorithm_id", "family", "source", "target",
                "node", "culprit", "graph.command"]
SOLUTION_COLUMNS = ["solution", "cost", "bound", "expanded", "time_ns"]


@dataclass(frozen=True, repr=False, eq=False)
class Outcome:
    """How a command ended. It shows itself as the program printed it."""

    ok: bool  # no answer is wrong or failed, and every declaration and expectation holds
    text: str
    folder: Path

    def __repr__(self) -> str:
        return self.text.rstrip()


@dataclass(frozen=True, repr=False, eq=False)
class Audit(Outcome):
    rows: DataFrame  # audit.csv
    nodes: DataFrame | None = None  # audit-nodes.csv, if it was asked for


@dataclass(frozen=True, repr=False, eq=False)
class Results(Outcome):
    runs: DataFrame  # runs.csv, and the column `path` if the suite keeps paths
    tables: dict[str, DataFrame]
    page: str  # report.html
    solutions: DataFrame  # solutions.csv; without rows if the suite has no anytime search

    def _repr_html_(self) -> str:
        # In a frame, so that the report's styles and the notebook's stay apart.
        return (f'<iframe sandbox srcdoc="{html.escape(self.page)}" title="pathlab report" '
                'style="width: 100%; height: 40em; border: 0"></iframe>')


def read_table(file: Path) -> DataFrame:
    import pandas

    return pandas.read_csv(file, dtype=dict.fromkeys(NAME_COLUMNS, str), keep_default_na=False,
                           na_values=[""], float_precision="round_trip", low_memory=False)


def literal(text: str, otherwise: str) -> Hashable:
    try:
        node: Hashable = ast.literal_eval(text)
        hash(node)
        return node
    except (ValueError, SyntaxError, TypeError):
        return otherwise


def state_or_name(texts: StateTexts, name: str) -> Hashable:
    try:
        state: Hashable = texts.state_of(name)
        return state
    except (NameError, SyntaxError, TypeError, ValueError):
        return name


def node_reader(rows: DataFrame, names: Sequence[str], folder: Path,
                spaces: Spaces) -> Callable[[str], Hashable]:
    """Turns the names in one graph's rows back into the nodes that the user knows."""
    if rows.iloc[0].get("graph.notation") == NOTATION:
        space = spaces.get(rows.iloc[0]["graph.command"])
        states = space.texts(trusted=False) if space else StateTexts(trusted=False)
        return {name: state_or_name(states, name) for name in names}.__getitem__
    file = folder / INPUTS / Path(str(rows.iloc[0].get("graph.file"))).name
    if file.name.endswith(GRAPH_SUFFIX) and file.exists():
        texts = {node["id"]: node["python"] for node in json.loads(file.read_bytes())["nodes"]}
        return {name: literal(texts[name], name) for name in names}.__getitem__
    return dict(zip(names, plain_nodes(names))).__getitem__


def with_nodes(table: DataFrame, columns: Sequence[str], folder: Path, spaces: Spaces) -> DataFrame:
    import pandas

    cells = {column: table[column].tolist() for column in columns}
    for _, rows in table.groupby("graph_id", sort=False):
        names = {name for column in columns for cell in rows[column]
                 for name in (cell if column == "path" else [cell])
                 if column != "culprit" or isinstance(name, str)}
        node = node_reader(rows, list(names), folder, spaces)
        for column in columns:
            for index, cell in rows[column].items():
                cells[column][index] = (list(map(node, cell)) if column == "path"
                                        else node(cell) if cell in names else None)
    nodes = {column: pandas.Series(cells[column], dtype=object) for column in columns}
    # Beside a None, whole numbers would turn into floats.
    return table.assign(**{column: series if column == "culprit" else series.infer_objects()
                           for column, series in nodes.items()})


def by_metric(table: DataFrame) -> DataFrame:
    """A column for each metric, in place of a row."""
    keys = ["family", "algorithm_id"]
    wide = table.pivot(index=keys, columns="metric", values="value").reset_index()
    return table[keys].drop_duplicates().merge(wide, on=keys)  # in the suite's order


def read_solutions(runs: DataFrame, report: Path) -> DataFrame:
    # Only a suite with an anytime search has this column.
    if "bound" in runs:
        return read_table(report / "solutions.csv")
    naming = runs.columns[:list(runs).index("query") + 1]
    return runs.iloc[:0].reindex(columns=[*naming, *SOLUTION_COLUMNS])


def read_results(ok: bool, text: str, folder: Path, spaces: Spaces, report: Path) -> Results:
    runs = read_table(report / "runs.csv")
    columns = [column for column in ("source", "target", "culprit") if column in runs]
    if (report / "paths.csv").exists():
        keys = ["graph_id", "algorithm_id", "query"]
        paths = read_table(report / "paths.csv")
        # Otherwise it is some other file of that name.
        if {*keys, "path"} <= set(paths):
            runs = runs.merge(paths[keys].assign(path=paths["path"].map(json.loads)), "left", keys)
            columns.append("path")
    listed = map(Path, (report / ".report-files").read_text(encoding="utf-8").splitlines())
    tables = {file.stem: read_table(report / file) for file in listed if file.match("tables/*.csv")}
    if "summary" in tables:
        tables["summary"] = by_metric(tables["summary"])
    page = (report / "report.html").read_text(encoding="utf-8")
    return Results(ok, text, folder, with_nodes(runs, columns, folder, spaces), tables, page,
                   read_solutions(runs, report))


def read_audit(ok: bool, text: str, folder: Path, spaces: Spaces) -> Audit:
    rows = with_nodes(read_table(folder / "audit.csv"), ["target"], folder, spaces)
    file = folder / "audit-nodes.csv"
    nodes = (with_nodes(read_table(file), ["target", "node"], folder, spaces) if file.exists()
             else None)
    return Audit(ok, text, folder, rows, nodes)
