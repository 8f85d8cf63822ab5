"""Sokoban as a state space: audit a heuristic that knows deadlocks, and compare three searches."""

import math
from collections.abc import Iterator

import pathlab

# '#' is a wall, '@' the player, '$' a box and '.' a place for one. Slashes part the rows.
LEVELS = {"porch": "######/#  . #/# $$ #/#.@  #/######",
          "pillar": "#######/#.    #/# $#$ #/#  @ .#/#######",
          "cellar": "######/#  ###/# $  #/#.#$ #/#. @ #/######"}
CELLS = {(level, wanted): frozenset((x, y) for y, row in enumerate(picture.split("/"))
                                    for x, mark in enumerate(row) if mark == wanted)
         for level, picture in LEVELS.items() for wanted in "#@$."}
State = tuple[str, tuple[int, int], frozenset[tuple[int, int]]]  # the level, player and boxes


def moves(state: State) -> Iterator[tuple[State, int]]:
    level, (x, y), boxes = state
    for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
        step, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        if step not in boxes and step not in CELLS[level, "#"]:
            yield (level, step, boxes), 1
        elif step in boxes and beyond not in boxes and beyond not in CELLS[level, "#"]:
            yield (level, step, boxes - {step} | {beyond}), 1


def solved(state: State) -> bool:
    return state[2] == CELLS[state[0], "."]


def pushes(state: State, goal: object) -> float:
    walls, places = CELLS[state[0], "#"], CELLS[state[0], "."]
    if any({(x - 1, y), (x + 1, y)} & walls and {(x, y - 1), (x, y + 1)} & walls
           for x, y in state[2] - places):
        return math.inf  # a box in a corner never moves again
    return sum(min(abs(x - u) + abs(y - v) for u, v in places) for x, y in state[2])


problems = [((level, *CELLS[level, "@"], CELLS[level, "$"]), solved) for level in LEVELS]
guide = pathlab.heuristic(pushes, declare="consistent")
suite = {"name": "sokoban", "graphs": [pathlab.space(moves, problems, name="sokoban")],
         "algorithms": ["dijkstra", {"algorithm": "astar", "heuristic": guide},
                        {"algorithm": "greedy", "heuristic": guide}]}
audit, results = pathlab.audit(suite), pathlab.run(suite)
print(audit, results, sep="\n")
raise SystemExit(0 if audit.ok and results.ok else 1)
