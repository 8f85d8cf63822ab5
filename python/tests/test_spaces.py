"""State spaces of Python functions."""

import collections
import dataclasses
import enum
import fractions
import math
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

import pathlab
from pathlab._spaces import Space, SpaceSession
from pathlab._states import StateTexts

Spot = collections.namedtuple("Spot", "x y")


class Colour(enum.Enum):
    RED = 1


@dataclasses.dataclass(frozen=True)
class Counter:
    value: int
    colour: Colour = Colour.RED
    steps: int = dataclasses.field(default=0, compare=False)


def upward(number):
    """From 0 to 6 costs 1.5 by threes, and 1.8 by ones."""
    return [(number + step, cost) for step, cost in [(1, 0.3), (3, 0.75)] if number + step < 20]


def is_six(number):
    return number == 6


def program(*words):
    return subprocess.run([os.environ["PATHLAB"], *words, "--allow-commands"], text=True,
                          capture_output=True)


@pytest.mark.parametrize("state", [
    "cat", "", "12", "(1, 2)", "True", "a\nb", "größe", -3, 10**30, b"\0", None, (), ("one",), 0.5,
    math.inf, True, frozenset(), frozenset({"b", ("a", 1)}), Spot(1, (2,)), Counter(3),
    fractions.Fraction(1, 3), 1 + 2j, ((), "it's", "a, (b})", "\\", -7), (1.5, 1e22, b"1")])
def test_another_process_gets_the_same_state(state):
    back = StateTexts([Counter(0), Spot(0, 0)]).state_of(StateTexts().text_of(state))
    assert back == state and type(back) is type(state)


def test_texts_follow_equality_and_call_no_code():
    texts = StateTexts()
    assert texts.text_of((1, 0)) == texts.text_of((True, 0.0)) == texts.text_of(Spot(1, 0))
    assert texts.text_of(object()) != texts.text_of(object())
    for text in "unpickled(b'')", "().__class__", "Popen(args='ls')":
        with pytest.raises((NameError, ValueError)):
            StateTexts(trusted=False).state_of(text)


def test_paths_and_heuristics_have_the_users_own_states(run):
    def moves(state):
        for value, cost in upward(state.value):
            yield Counter(value, steps=state.steps + 1), cost

    def done(state):
        return state.value >= 6

    def guess(state, goal):
        assert state.colour is Colour.RED and (goal == Counter(4) or goal(Counter(7)))
        return 0

    space = pathlab.space(moves, [(Counter(0), done), (Counter(0), Counter(4)),
                                  (Counter(9), done), (Counter(9), Counter(4))])
    runs = pathlab.run({"graphs": [space], "paths": True, "figures": False, "repetitions": 1,
                        "algorithms": [{"algorithm": "astar",
                                        "heuristic": pathlab.heuristic(guess, "consistent")}]},
                       jobs=2).runs
    assert list(runs.status) == ["optimal"] * 3 + ["unreachable"]
    assert list(runs.cost[:3]) == [1.5, 1.05, 0]
    assert runs.path[0] == [Counter(0), Counter(3), Counter(6)] and runs.path[2] == [Counter(9)]
    assert list(runs.target[:2]) == ["done", Counter(4)]


def test_backward_searches_take_reverse_moves_or_are_refused(run):
    def downward(number):
        return [(number - step, cost) for step, cost in [(1, 0.3), (3, 0.75)] if number >= step]

    def guess(source, target):
        return (target - source) / 4 if source <= target else math.inf

    both = {"algorithm": ["mm", "nbs"], "heuristic": pathlab.heuristic(guess, "consistent")}
    results = run(pathlab.space(upward, [(0, 7)], reverse=downward), both, audit=True)
    assert set(results.runs.status) == {"optimal"} and set(results.runs.inadmissible_share) == {0}
    with pytest.raises(pathlab.InputError, match="needs reverse moves"):
        run(pathlab.space(upward, [(0, 7)]), "mm")
    for limit in 0, 100:
        lacking = pathlab.space(upward, [(0, 7)], reverse=lambda one: downward(one)[:1],
                                max_states=limit)
        results = run(lacking, "bidirectional-dijkstra")
        assert list(results.runs.status) == ["failed"] and "reverse moves lack" in results.text


def test_without_an_optimum_a_path_has_its_ratio_to_the_best_known(run):
    def moves(state):
        return {0: [(1, 1), (2, 2)], 1: [(3, 5)], 2: [(3, 1)]}.get(state, [(state + 1, 1)])

    greedy = {"algorithm": "greedy", "heuristic": pathlab.heuristic(lambda one, goal: one % 3)}
    results = run(pathlab.space(moves, [(0, 3)], max_states=20), "dijkstra", greedy)
    assert set(results.runs.status) == {"unproven"} and results.runs.optimal_cost.isna().all()
    assert list(results.runs.best_known_ratio) == [1, 2] and "ratio to best known" in results.text


def crash(state):
    os._exit(7)


@pytest.mark.parametrize("fault, cause", [
    (lambda state: 1 / 0, "ZeroDivisionError"),
    (crash, "exited with status 7"),
    (lambda state: time.sleep(60), "passed max_seconds"),
    (lambda state: [(random.random(), 1)] if state == -1 else [], "different moves"),
    (lambda state: [(0, -1)], "costs -1"),
    (lambda state: [([0], 1)], "must be hashable"),
    (lambda state: [("x" * 1_000_001, 1)], "the limit is 1000000")])
def test_a_fault_is_a_row_and_other_problems_go_on(run, fault, cause):
    def moves(state):
        return upward(state) if isinstance(state, int) and state >= 0 else fault(state)

    results = run(pathlab.space(moves, [(-1, 6), (0, 6)], max_seconds=1), "dijkstra")
    assert list(results.runs.status) == ["failed", "optimal"] and cause in results.text


def test_shuffled_moves_are_the_same_moves(run):
    space = pathlab.space(lambda one: random.sample(upward(one), len(upward(one))), [(0, 19)])
    assert run(space, "greedy", repetitions=3).ok


@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
def test_costs_of_any_size_are_exact(run, scale):
    space = pathlab.space(lambda one: [(to, cost * scale) for to, cost in upward(one)], [(0, 6)])
    assert run(space, "dijkstra").runs.cost[0] == pytest.approx(1.5 * scale, rel=1e-12, abs=0)


@pytest.mark.parametrize("across, down, has_note", [
    (1, math.sqrt(2), False), (1 / 3, 1 / 7, False), (0.1, math.pi, False),
    (math.sqrt(2), math.sqrt(3), True)])
def test_an_exact_heuristic_keeps_its_ties_or_a_note_says_why_not(run, across, down, has_note):
    def moves(cell):
        x, y = cell
        return [((x + 1, y), across)] * (x < 6) + [((x, y + 1), down)] * (y < 6)

    exact = pathlab.heuristic(lambda cell, goal: (6 - cell[0]) * across + (6 - cell[1]) * down,
                              "consistent")
    results = run(pathlab.space(moves, [((0, 0), (6, 6))]),
                  {"algorithm": ["astar", "ida-star"], "heuristic": exact, "max_expansions": 99})
    assert ("can break ties" in results.text) == has_note
    assert has_note or list(results.runs.expanded) == [13, 13]
    assert results.runs.cost[0] == pytest.approx(6 * (across + down), rel=1e-9)


@pytest.mark.parametrize("other", [1, None, 0.5])
def test_moves_do_not_depend_on_how_a_set_was_built(other):
    def listed(items):
        start = (other, frozenset(items))
        space = Space(lambda state: [(item, 1) for item in state[1]], ((start, 0),))
        session = SpaceSession(space, {})
        return session.reply({"id": 1, "moves_from": [session.ready()["problems"][0]["start"]]})

    assert list(frozenset([0, 8])) != list(frozenset([8, 0]))
    assert listed([0, 8])["moves"] == listed([8, 0])["moves"]


def test_too_few_decimals_give_no_wrong_cost(run):
    results = run(pathlab.space(upward, [(0, 6)], decimals=1), "dijkstra")
    assert list(results.runs.status) == ["failed"] and "more 'decimals'" in results.text


def test_the_spaces_own_time_is_shown_apart(run):
    def slow(state):
        time.sleep(0.01)
        return [(state + 1, 1)] if state < 3 else []

    row = run(pathlab.space(slow, [(0, 3)]), "dijkstra", repetitions=1).runs.iloc[0]
    assert row.time_ns > row.space_ns >= 3e7


@pytest.mark.parametrize("graph", [
    pathlab.space(lambda one: [(one + 1, 1)] if one < 4 else [], [(0, lambda one: one == 3)]),
    {"edges": [[0, 1, 1], [1, 2, 1], [2, 3, 1]], "queries": {"pairs": [[0, 3]]}}])
def test_a_false_dead_end_is_inadmissible_and_has_no_accuracy(run, graph):
    guess = pathlab.heuristic(lambda one, goal: math.inf if one == 1 else max(3 - one, 0) / 2)
    astar = {"algorithm": "astar", "heuristic": guess}
    row = pathlab.audit({"graphs": [graph], "algorithms": [astar]}).rows.iloc[0]
    assert (row.inadmissible_nodes, row.worst_node_estimate) == (1, math.inf)
    assert row.mean_accuracy == 0.5
    assert run(graph, astar, audit=True).runs.accuracy[0] == 0.5


@pytest.mark.parametrize("declare, dead_end, status", [
    ("admissible", lambda one: True, "unreachable"), ("admissible", bool, "unreachable"),
    ("none", bool, "limit")])
def test_depth_first_searches_keep_out_of_declared_dead_ends(run, declare, dead_end, status):
    guess = pathlab.heuristic(lambda one, goal: math.inf if dead_end(one) else 0, declare)
    searches = {"algorithm": ["ida-star", "bts", "rbfs"], "heuristic": guess, "max_expansions": 20}
    assert set(run(pathlab.space(upward, [(0, -1)]), searches).runs.status) == {status}


def test_the_audit_names_the_culprit(run):
    guess = pathlab.heuristic(lambda one, goal: 5 if one == 3 else 0)
    row = run(pathlab.space(upward, [(0, is_six)]), {"algorithm": "astar", "heuristic": guess},
              audit=True).runs.iloc[0]
    assert (row.status, row.culprit, row.culprit_distance) == ("suboptimal", 3, 0.75)


SCRIPT = """
import dataclasses, pathlab
WORDS = {"cold", "cord", "card", "ward", "warm", "word", "worm"}
@dataclasses.dataclass
class Rule:
    letters: int
def moves(word):
    return [(one, 1) for one in WORDS if sum(map(str.__ne__, word, one)) == Rule(1).letters]
ladder = pathlab.space(moves, [("cold", lambda word: word[:3] == "wor")], reuse=True)
"""


def test_a_script_serves_a_space_and_solve_shows_its_steps():
    Path("ladder.py").write_text(SCRIPT + "pathlab.serve(space=ladder)")
    Path("suite.yaml").write_text(
        f"graphs: {{space: external, command: [{sys.executable}, ladder.py]}}\nalgorithms: astar")
    ended = program("solve", "suite.yaml", "--steps")
    assert ended.returncode == 0, ended.stderr
    assert "word (2+0=2)" in ended.stdout and "cold -> cord -> word." in ended.stdout


def test_only_keeps_no_rows_of_a_space_that_may_have_changed():
    Path("ladder.py").write_text(SCRIPT + "WORDS -= {open('left-out').read()}\n"
                                 "pathlab.serve(space=ladder)")
    Path("left-out").write_text("")
    Path("suite.yaml").write_text("algorithms: [dijkstra, astar]\nfigures: false\ngraphs: "
                                  f"{{space: external, command: [{sys.executable}, ladder.py]}}")
    assert program("run", "suite.yaml").returncode == 0
    Path("left-out").write_text("cord")
    program("run", "suite.yaml", "--only", "astar")
    runs = pathlab.load("results/suite").runs
    assert list(zip(runs.algorithm, runs.status)) == [("astar", "unreachable")]


def test_rows_are_reused_from_one_interpreter_to_the_next():
    Path("ladder.py").write_text(SCRIPT + "print(pathlab.run({'graphs': [ladder], 'algorithms': "
                                 "['astar'], 'figures': False}).runs.time_ns[0])")
    times = {subprocess.run([sys.executable, "ladder.py"], check=True, capture_output=True,
                            env={**os.environ, "PYTHONHASHSEED": seed}).stdout for seed in "12"}
    assert len(times) == 1


def test_a_bundle_says_that_it_lacks_a_space_or_holds_it():
    Path("ladder.py").write_text(SCRIPT + "pathlab.serve(space=ladder)")
    for depends, said in [("", "ladder needs suite/ladder.py"), ("ladder.py", "suite/ladder.py\n")]:
        Path("suite.yaml").write_text(
            "algorithms: astar\nfigures: false\ngraphs: {name: ladder, space: external, "
            f"command: [{sys.executable}, ladder.py], depends: [{depends}]}}")
        assert program("run", "suite.yaml").returncode == 0
        packed = subprocess.run([os.environ["PATHLAB"], "bundle", "results/suite", "--out",
                                 f"{len(depends)}.tar.gz"], text=True, capture_output=True)
        assert said in packed.stdout + packed.stderr
