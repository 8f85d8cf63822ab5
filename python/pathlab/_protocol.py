"""The child's side of the protocol for solvers and heuristics in other processes."""

import json
import math
import os
import sys
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

from ._exported import ExportedGraph
from ._networkx import GivenGraph, Originals
from ._spaces import Message, Space, SpaceSession
from ._states import NOTATION, StateTexts


class Channel:
    """Takes stdin and stdout for itself. All else that is printed, even by C, goes to stderr."""

    def __init__(self) -> None:
        self._requests = open(os.dup(0), encoding="utf-8")
        self._replies = open(os.dup(1), "w", encoding="utf-8")
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout.flush()
        sys.stdout = sys.stderr
        # `item` makes a Python number of one of NumPy's.
        self._encode = json.JSONEncoder(allow_nan=False, default=lambda one: one.item()).encode

    def requests(self) -> Iterator[Message]:
        return map(json.loads, self._requests)

    def reply(self, message: Message) -> None:
        self._replies.write(self._encode(message) + "\n")
        self._replies.flush()


@dataclass(frozen=True)
class Service:
    """The user's functions, ready to answer the program."""

    search: Callable[..., Any] | None = None
    estimate: Callable[..., Any] | None = None
    prepare: Callable[[Any], Any] | None = None
    batch: bool = False
    space: Space | None = None

    def serve(self, channel: Channel, graphs: Sequence[GivenGraph] = (),
              spaces: Mapping[str, Space] | None = None) -> None:
        """`spaces` are those of the suite, by the names of their commands."""
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)  # a state may be a huge number
        originals = Originals(graphs)
        session: Session | SpaceSession | None = None
        for request in channel.requests():
            if session is None or "protocol" in request:
                if request.get("protocol") != 1:
                    raise ValueError("this package speaks protocol 1, "
                                     f"not {request.get('protocol')}")
                session = None  # frees the last graph before the next is built
                session = self._session(request, originals, spaces or {})
                channel.reply(session.ready())
            elif isinstance(session, SpaceSession):
                channel.reply(session.reply(request))
            elif "estimates_to" in request:
                channel.reply(session.estimates(request))
            else:
                channel.reply(session.answer(request["source"], request["target"]))

    def _session(self, greeting: Message, originals: Originals,
                 spaces: Mapping[str, Space]) -> "Session | SpaceSession":
        if greeting.get("serve") != "space":
            space = spaces.get(greeting.get("space", {}).get("command"), self.space)
            return Session(self, greeting, originals, space)
        if self.space is None:
            raise TypeError("a state space is wanted; give one, as in serve(space=space(...))")
        return SpaceSession(self.space, greeting)


def as_tuples(state: Any) -> Any:
    return tuple(map(as_tuples, state)) if isinstance(state, list) else state


class Session:
    """A service at work on one graph. The program numbers nodes; the functions see their names."""

    def __init__(self, service: Service, greeting: Message, originals: Originals,
                 space: Space | None) -> None:
        self._service = service
        self._options = greeting.get("options") or {}
        self._node_of: Callable[[Any], Hashable] = as_tuples
        self._tests = space.tests() if space else {}
        self._directed = False
        self._any_angle = greeting.get("moves") == "any"
        if "space" in greeting:
            graph = self._read_space(greeting["space"], space)
        else:
            graph = self._read_graph(ExportedGraph(greeting), originals)
        self._graph = service.prepare(graph) if service.prepare else graph

    def ready(self) -> Message:
        return {"ready": True, "takes": ["graphs", "nodes"], "batch": self._service.batch}

    def _read_space(self, described: Message, space: Space | None) -> Message:
        self._directed = described.get("reversible") is False
        if described.get("notation") == NOTATION:
            self._node_of = (space.texts() if space else StateTexts()).state_of
        if "goal" in described:
            return {**described, "goal": as_tuples(described["goal"])}
        return described

    def _read_graph(self, exported: ExportedGraph, originals: Originals) -> Any:
        """Returns the NetworkX graph, if any function wants it."""
        original = originals.of(exported)
        self._nodes = original.nodes_named(exported.names) if original else exported.nodes()
        self._directed = exported.directed
        if self._service.search is not None:
            import networkx

            self._no_path = networkx.NetworkXNoPath
            self._nodes = exported.told_apart(self._nodes)
            self._numbers = {node: number for number, node in self._nodes.items()}
        self._node_of = self._nodes.__getitem__
        if self._service.search is None and self._service.prepare is None:
            return None
        return original.for_search() if original else exported.as_networkx(self._nodes)

    def answer(self, source: int, target: int) -> Message:
        search = self._service.search
        if search is None:
            raise TypeError("a search is wanted, but only a heuristic was given")
        ends = self._nodes[source], self._nodes[target]
        started = time.perf_counter_ns()
        try:
            found = search(self._graph, *ends, **self._options)
            reply = dict(found) if isinstance(found, Mapping) else {"path": found}
            # A generator does its work only now.
            path = None if reply["path"] is None else list(reply["path"])
        except self._no_path:
            reply, path = {}, None
        reply.setdefault("time_ns", time.perf_counter_ns() - started)
        send: Callable[[Any], Any] = self._number
        if self._any_angle:
            send = list
        return {**reply, "path": None if path is None else [send(node) for node in path]}

    def _number(self, node: Hashable) -> int:
        try:
            return self._numbers[node]
        except (KeyError, TypeError):
            raise ValueError(f"a path is a list of nodes, and {node!r:.80} is not one") from None

    def estimates(self, request: Message) -> Message:
        test = request.get("test")
        goal = (self._node_of(request["estimates_to"]) if test is None
                else self._tests.get(test, test))
        nodes = list(map(self._node_of, request["nodes"]))
        # A backward search wants the cost of getting from its goal to each node. A batch has one
        # target, so it can serve for that only where the direction makes no difference.
        if request["side"] == "backward" and (self._directed or not self._service.batch):
            values = [self._estimates_to(node, [goal])[0] for node in nodes]
        else:
            values = self._estimates_to(goal, nodes)
        return {"id": request["id"], "estimates": values}

    def _estimates_to(self, target: Hashable, nodes: list[Hashable]) -> list[float | None]:
        estimate, options = self._service.estimate, self._options
        if estimate is None:
            raise TypeError("a heuristic is wanted, but only a search was given")
        prepared = () if self._service.prepare is None else (self._graph,)
        if self._service.batch:
            given = estimate(*prepared, list(nodes), target, **options)  # it may change its list
            values = one_for_each(given, len(nodes))
        else:
            values = [float(estimate(*prepared, node, target, **options)) for node in nodes]
        for node, value in zip(nodes, values):
            if not value >= 0:
                raise ValueError(f"the estimate from {node!r} to {target!r} is {value}")
        return [None if value == math.inf else value for value in values]


def one_for_each(given: Any, count: int) -> list[float]:
    """What a batch function returned: any sequence of numbers, or an array with one column."""
    shape = tuple(getattr(given, "shape", ()))
    if shape == (count, 1):
        given = given.reshape(count)
    elif len(shape) > 1:
        raise ValueError(f"a batch of {count} nodes got an array of shape {shape}")
    listed = given.tolist() if hasattr(given, "tolist") else given
    if isinstance(listed, (Mapping, Set)) or not isinstance(listed, Iterable):
        raise TypeError(f"with batch=True, return a number for each node, not {given!r:.80}")
    values = list(map(float, listed))
    if len(values) != count:
        raise ValueError(f"a batch of {count} nodes got {len(values)} estimates")
    return values


def serve(search: Callable[..., Any] | None = None, *,
          heuristic: Callable[..., Any] | None = None,
          prepare: Callable[[Any], Any] | None = None, batch: bool = False,
          space: Mapping[str, Any] | None = None) -> None:
    """Make this script a solver, heuristic or space, until the program has no more to ask.

    The functions are as for `pathlab.solver` and `pathlab.heuristic`. With `prepare`, both take
    its result as their first argument. `space` is what `pathlab.space` returns.
    """
    rules = None if space is None else space["command"].service.space
    Service(search, heuristic, prepare, bool(batch), rules).serve(Channel())
