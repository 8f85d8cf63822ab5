"""Running suites and reading their results."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

import pathlab


def test_results_are_frames_and_load_again(run):
    results = run({"generator": "road", "nodes": numpy.int64(200)}, "dijkstra",
                  {"algorithm": "astar", "weight": numpy.array([1, 1.5])}, queries={"random": 5})
    assert results.ok and len(results.runs) == 15
    assert "15 answers verified" in repr(results)
    assert "srcdoc=\"&lt;!" in results._repr_html_()
    summary = results.tables["summary"].set_index("algorithm_id")
    means = results.runs.groupby("algorithm_id").expanded.mean()
    assert summary.expanded.to_dict() == pytest.approx(means.to_dict())
    loaded = pathlab.load("results/suite")
    assert loaded.ok and loaded.runs.equals(results.runs)
    assert set(loaded.tables) == {"summary", "effort", "ratios"}


def test_names_stay_text_and_files_are_found_from_the_working_folder(run):
    Path("links.csv").write_text("source,target,weight\nNA,007,1\n007,null,2\nnull,🏠,3\n")
    results = run({"file": Path("links.csv")}, "dijkstra", paths=True,
                  queries={"pairs": [("NA", "🏠"), ("007", "null")]})
    assert list(results.runs.source) == ["NA", "007"]
    assert list(results.runs.path) == [["NA", "007", "null", "🏠"], ["007", "null"]]


def test_an_error_carries_the_programs_message(run, diamond, monkeypatch):
    with pytest.raises(pathlab.InputError, match="'astr'.*'astar'"):
        run(diamond, "astr")
    with pytest.raises(pathlab.InputError, match="pathlab.solver"):
        run(diamond, lambda graph, source, target: None)
    with pytest.raises(pathlab.InputError):
        pathlab.load("nowhere")
    monkeypatch.setenv("PATHLAB", "/nowhere/pathlab")
    with pytest.raises(pathlab.PathlabError, match="set PATHLAB"):
        run(diamond, "astar")


def test_progress_reaches_sys_stderr_and_incomplete_results_are_not_ok(capsys):
    Path("mine.yaml").write_text("{graphs: {generator: grid, width: 4}, figures: false}")
    pathlab.run("mine.yaml", only="astar")
    assert "queries put to Boost" in capsys.readouterr().err
    loaded = pathlab.load("results/mine")
    assert not loaded.ok and set(loaded.runs.algorithm) == {"astar"}


def test_a_function_does_not_let_other_commands_run(run, diamond):
    mine = pathlab.solver(lambda graph, source, target: ["s", "a", "t"])
    other = {"command": ["touch", "started"]}
    for entry in ({"algorithm": "external", **other},
                  {"algorithm": "astar", "heuristic": [{"type": "external", **other}]},
                  {**mine, **other}):
        with pytest.raises(pathlab.InputError, match="allow_commands=True"):
            run(diamond, mine, entry)
    assert not Path("started").exists()
    run(diamond, {"algorithm": "external", **other}, allow_commands=True)
    assert Path("started").exists()


def test_an_interrupt_ends_the_program_and_its_solver():
    # The solver holds the pipe open for as long as it lives.
    os.mkfifo("alive")
    script = """if True:
        import pathlab, signal, time
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
        def stall(*query):
            print("searching", file=(pipe := open("alive", "w")), flush=True)
            time.sleep(20)
            print("still here", file=pipe, flush=True)
        pathlab.run({"graphs": {"edges": [[1, 2, 1]]}, "algorithms": pathlab.solver(stall)})"""
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as caller:
        with open("alive") as alive:
            assert alive.readline() == "searching\n"
            caller.send_signal(signal.SIGINT)
            assert alive.read() == ""
        assert b"KeyboardInterrupt" in caller.communicate()[1]
