"""A state space of Python functions, and its side of the protocol."""

import itertools
import math
import re
import sys
import time
import traceback
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ._states import NOTATION, StateTexts

Message = dict[str, Any]
Moves = Callable[..., Iterable[tuple[Any, float]]]


@dataclass(frozen=True, eq=False)
class Space:
    moves: Moves
    problems: tuple[tuple[Hashable, Any], ...]  # a goal that can be called is a test
    reverse: Moves | None = None
    reversible: bool = False

    def texts(self, trusted: bool = True) -> StateTexts:
        ends = (end for start, goal in self.problems
                for end in ([start] if callable(goal) else [start, goal]))
        return StateTexts(ends, trusted)

    def test_names(self) -> dict[Any, str]:
        """Results call each goal test by its function's name, with a number if that is taken."""
        names: dict[Any, str] = {}
        taken = set()
        for _, goal in self.problems:
            if not callable(goal) or test_key(goal) in names:
                continue
            own = getattr(getattr(goal, "func", goal), "__name__", type(goal).__name__)
            name = re.sub(r"\W", "", own)
            numbered = (f"{name}-{number}" for number in itertools.count(len(names) + 1))
            names[test_key(goal)] = next(one for one in itertools.chain([name], numbered)
                                         if one not in taken)
            taken.add(names[test_key(goal)])
        return names

    def tests(self) -> dict[str, Callable[[Any], Any]]:
        names = self.test_names()
        return {names[test_key(goal)]: goal for _, goal in self.problems if callable(goal)}


def test_key(test: Any) -> Hashable:
    """A method is a new object each time that it is named, but equal to the last."""
    return test if isinstance(test, Hashable) else id(test)


def pairs_in(given: Any) -> list[Any]:
    if given is None:
        raise TypeError("the moves are None; return or yield pairs of the next state and its cost")
    return list(given.items() if isinstance(given, Mapping) else given)


class SpaceSession:
    """Answers the program's requests about one space."""

    def __init__(self, space: Space, greeting: Message) -> None:
        self._space = space
        self._options = greeting.get("options") or {}
        self._texts = space.texts()
        self._tests = space.tests()

    def ready(self) -> Message:
        space, text_of, names = self._space, self._texts.text_of, self._space.test_names()
        problems = [{"start": text_of(start), "test": names[test_key(goal)]} if callable(goal)
                    else {"start": text_of(start), "goal": text_of(goal)}
                    for start, goal in space.problems]
        return {"ready": True, "problems": problems, "reversible": space.reversible,
                "reverse": space.reverse is not None, "notation": NOTATION,
                "alone": not self._texts.is_plain}

    def reply(self, request: Message) -> Message:
        self._texts.tidy()
        reply: Message = {"id": request["id"], "time_ns": 0}
        test = self._tests[request["test"]] if "test" in request else None
        if test is not None:
            reply["goals"] = []
        key = next(key for key in ("moves_from", "moves_to", "are_goals") if key in request)
        moves = self._space.reverse if key == "moves_to" else self._space.moves
        for text in request[key]:
            try:
                self._add(reply, self._texts.state_of(text), None if key == "are_goals" else moves,
                          test, in_order=not self._texts.has_fixed_order(text))
            except Exception as error:
                # The program quotes the last line.
                traceback.print_exc()
                sys.exit(f"{type(error).__name__}: {' '.join(str(error).split()):.150}, "
                         f"at the state {text:.200}")
        if not self._texts.is_plain:
            reply["alone"] = True
        return reply

    def _add(self, reply: Message, state: Hashable, moves: Moves | None,
             test: Callable[[Any], Any] | None, in_order: bool) -> None:
        """Adds a state's moves and the tests of their ends, or without `moves` its own test.

        With `in_order` the moves are sorted, so that no count depends on the order of a set.
        """
        started = time.perf_counter_ns()
        pairs = [(state, 0)] if moves is None else pairs_in(moves(state, **self._options))
        reply["time_ns"] += time.perf_counter_ns() - started
        pairs = [pair for pair in map(checked_move, pairs) if pair[1] != math.inf]
        if in_order:
            pairs.sort(key=lambda pair: (self._texts.text_of(pair[0]), pair[1]))
        if test is not None:
            started = time.perf_counter_ns()
            reply["goals"] += [bool(test(end)) for end, _ in pairs]
            reply["time_ns"] += time.perf_counter_ns() - started
        if moves is not None:
            text_of = self._texts.text_of
            reply.setdefault("moves", []).append([(text_of(end), cost) for end, cost in pairs])


def checked_move(move: Any) -> tuple[Hashable, float]:
    if not isinstance(move, (tuple, list)) or len(move) != 2 or not hasattr(move[1], "__float__"):
        raise TypeError(f"a move is a pair of the next state and its cost, not {move!r:.80}")
    cost = float(move[1])
    if not cost >= 0:
        raise ValueError(f"the move to {move[0]!r:.80} costs {cost}")
    return move[0], cost
