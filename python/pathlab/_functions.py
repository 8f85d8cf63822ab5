"""Python functions as entries of a suite, and how they reach another interpreter."""

import functools
import hashlib
import io
import os
import pickle
import sys
import sysconfig
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from ._networkx import GivenGraph
from ._program import InputError
from ._protocol import Service
from ._spaces import Moves, Space

CACHED_FUNCTION = type(functools.cache(abs))


def users_modules() -> list[ModuleType]:
    """The imported modules that are not installed, and are pure Python."""
    library = Path(sysconfig.get_path("stdlib"))
    modules = []
    excluded = {"__main__", "pathlab"}
    for name, module in list(sys.modules.items()):
        # Not getattr, which would make a lazy module load itself.
        file = vars(module).get("__file__") if type(module) is ModuleType else None
        if not file or module.__name__ != name:
            continue
        installed = "-packages/" in file or Path(file).is_relative_to(library)
        if installed or not file.endswith(".py"):
            excluded.add(name.partition(".")[0])
        modules.append(module)
    return [module for module in modules if module.__name__.partition(".")[0] not in excluded]


def has_cache(item: object) -> bool:
    return type(item) is CACHED_FUNCTION


def cached(function: Callable[..., Any], settings: dict[str, Any]) -> Any:
    return functools.lru_cache(**settings)(function)


def pickled(value: Any, by_value: set[str], for_checksum: bool = False) -> bytes:
    """cloudpickle sends a function with a cache by name, even from a module that goes by value.

    It also gives each class a random number, and a set of strings has another order in each run.
    `for_checksum` leaves both out, so the result cannot be loaded.
    """
    import cloudpickle

    class Pickler(cloudpickle.CloudPickler):  # type: ignore[misc]
        def reducer_override(self, item: Any) -> Any:
            if has_cache(item) and item.__module__ in by_value:
                return cached, (item.__wrapped__, item.cache_parameters())
            return super().reducer_override(item)

    class SteadyPickler(Pickler):
        def persistent_id(self, item: Any) -> Any:
            if type(item) in (set, frozenset):
                return [type(item).__name__, *sorted(item, key=repr)]
            return [] if type(item) is str and item in class_numbers else None

    class_numbers = getattr(cloudpickle.cloudpickle, "_DYNAMIC_CLASS_TRACKER_BY_ID", {})
    file = io.BytesIO()
    (SteadyPickler if for_checksum else Pickler)(file).dump(value)
    return file.getvalue()


@dataclass(frozen=True, eq=False)
class Function:
    """Stands for a `command` until the suite is written."""

    name: str
    service: Service

    def packed(self, graphs: Sequence[GivenGraph],
               spaces: Mapping[str, Space]) -> tuple[bytes, str]:
        """What _worker.py reads, and a checksum. Stored rows hold only while that is the same."""
        import cloudpickle

        # Importing the user's modules anew would lose the values that they have now.
        registered = cloudpickle.list_registry_pickle_by_value()
        modules = [module for module in users_modules() if module.__name__ not in registered]
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            by_value = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
            content = summed = pickled((self.service, graphs, spaces), by_value)
            if spaces or self.service.space is not None:
                summed = pickled((self.service, graphs, spaces), by_value, for_checksum=True)
        except (TypeError, pickle.PicklingError) as error:
            raise InputError(f"cannot send '{self.name}' to another process: {error}. Make that "
                             "object inside the function or its `prepare`, or write a script "
                             "that calls pathlab.serve") from error
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)
        search_path = [os.path.abspath(folder) for folder in sys.path]
        head = pickle.dumps((search_path, sys.version))
        return head + content, hashlib.sha256(head + summed).hexdigest()


def name_of(function: Callable[..., Any]) -> str:
    if not callable(function):
        raise InputError(f"expected a function, not {function!r}")
    if isinstance(function, functools.partial):
        return name_of(function.func)
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def solver(search: Callable[..., Any], promise: str | float = "optimal", *,
           prepare: Callable[[Any], Any] | None = None, reuse: bool = False,
           **keys: Any) -> dict[str, Any]:
    """An entry of `algorithms` that calls search(G, source, target) for a path, or None.

    `prepare(G)` runs once for each graph, as preprocessing, and its result takes the place of G.
    `reuse` promises that the function reads nothing but its code and values, so that its stored
    rows hold while those are the same. Other keys, such as `name`, `depends` and `options`,
    are those of `algorithm: external`; the options reach the function as keyword arguments.
    """
    function = Function(name_of(search), Service(search=search, prepare=prepare))
    return {"name": function.name, "algorithm": "external", "command": function,
            "promise": promise, **({"depends": []} if reuse else {}), **keys}


def heuristic(estimate: Callable[..., Any], declare: str = "none", *,
              prepare: Callable[[Any], Any] | None = None, batch: bool = False,
              name: str | None = None, reuse: bool = False, **keys: Any) -> dict[str, Any]:
    """A value for `heuristic` or `guide` that calls estimate(node, target), as NetworkX's A* does.

    With `prepare`, the call is estimate(prepare(G), node, target). With `batch`, it gets a list of
    nodes, and returns a number for each. `ask="needed"` sends the new nodes of each expansion, and
    `ask="all"` all nodes once for each target; that is the default for a batch on a stored graph.
    `declare` is none, admissible or consistent. `name` replaces the function's in results. The rest
    is as for `solver`.
    """
    own_name = name_of(estimate)
    function = Function(name or own_name,
                        Service(estimate=estimate, prepare=prepare, batch=bool(batch)))
    return {"type": "external", "command": function, "declare": declare,
            **({} if batch else {"ask": "needed"}), **({"depends": []} if reuse else {}), **keys}


def space(moves: Moves, problems: Iterable[tuple[Any, Any]], *, name: str | None = None,
          reverse: Moves | None = None, reversible: bool = False, reuse: bool = False,
          **keys: Any) -> dict[str, Any]:
    """An entry of `graphs` in which moves(state) gives pairs of the next state and its cost.

    States are any hashable values. Each problem is a start and a goal, which is a state or a
    function that says whether a state is one. Backward searches need `reverse`, which gives pairs
    of an earlier state and the cost from it, or `reversible`. `reuse` is as for `solver`, and other
    keys are those of `space: external`.
    """
    own_name = name_of(moves)
    if reverse is not None and (reversible or not callable(reverse)):
        raise InputError("give either reverse=, a function like the moves, or reversible=True")
    pairs = list(problems)
    if not pairs or not all(isinstance(pair, (tuple, list)) and len(pair) == 2 for pair in pairs):
        raise InputError(f"problems is a list of (start, goal) pairs, not {pairs!r:.80}")
    rules = Space(moves, tuple((start, goal) for start, goal in pairs), reverse, bool(reversible))
    try:
        rules.texts()
    except TypeError as error:
        raise InputError(str(error)) from None
    function = Function(name or own_name, Service(space=rules))
    return {"name": function.name, "space": "external", "command": function,
            **({"depends": []} if reuse else {}), **keys}
