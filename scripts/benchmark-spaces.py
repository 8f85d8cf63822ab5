"""Measures what pathlab adds to an expansion of a Python space; see docs/performance.md."""

import tempfile
from collections.abc import Iterator
from typing import Any

import pathlab

Board = tuple[int, ...]
Lamps = tuple[int, frozenset[tuple[int, int]]]


def slides(board: Board) -> Iterator[tuple[Board, int]]:
    blank = board.index(0)
    for cell in (blank - 4, blank - 1, blank + 1, blank + 4):
        if 0 <= cell < 16 and (cell // 4 == blank // 4 or cell % 4 == blank % 4):
            yield tuple(0 if tile == board[cell] else tile or board[cell] for tile in board), 1


def switches(state: Lamps) -> Iterator[tuple[Lamps, float]]:
    place, lit = state
    yield ((place + 1) % 16, lit), 0.3
    yield ((place - 1) % 16, lit), 0.3
    yield (place, lit ^ {divmod(place, 4)}), 0.7


SHUFFLED = (1, 2, 3, 7, 4, 5, 6, 11, 0, 9, 10, 15, 8, 12, 13, 14)
SPACES = {
    "15-puzzle": pathlab.space(slides, [(SHUFFLED, tuple(range(16)))], max_states=0),
    "lamps": pathlab.space(switches, [((0, frozenset()), lambda state: len(state[1]) == 6)],
                           max_states=0),
}


def microseconds(space: dict[str, Any], heuristic: Any) -> str:
    suite = {"graphs": [space], "repetitions": 5, "figures": False,
             "algorithms": [{"algorithm": "astar", "heuristic": heuristic}]}
    with tempfile.TemporaryDirectory() as out:
        row = pathlab.run(suite, out, progress=False).runs.iloc[0]
    return (f"{row.expanded:10}{row.space_ns / row.expanded / 1000:14.1f}"
            f"{(row.time_ns - row.space_ns) / row.expanded / 1000:14.1f}")


if __name__ == "__main__":
    print("microseconds for each expansion     expanded  in the space         added")
    for name, space in SPACES.items():
        print(f"{name:34}{microseconds(space, 'zero')}")
        asked = microseconds(space, pathlab.heuristic(lambda state, goal: 0))
        print(f"{name + ', Python heuristic':34}{asked}")
