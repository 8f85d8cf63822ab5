"""Python states as texts, which is how the program and other processes know them."""

import ast
import contextlib
import dataclasses
import enum
import math
import pickle
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

NOTATION = "python"
SIMPLE = frozenset({int, str, bytes, type(None)})
LOOKS_LIKE_A_VALUE = re.compile(r"""$|[-0-9'"]|b['"]|(None|True|False|inf|nan)$|.*\(""")
TOKEN = re.compile(r"-?[0-9]+|'[^'\\]*'|frozenset\(\{|\}\)|[^, ]")
HARMLESS_SYNTAX = (ast.Expression, ast.Constant, ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Load,
                   ast.UnaryOp, ast.USub, ast.Call, ast.keyword, ast.Name)


def is_bare(text: str) -> bool:
    """Whether a string stands for itself, without quotes."""
    return text.isprintable() and not LOOKS_LIKE_A_VALUE.match(text)


def plain_state(text: str) -> Any:
    """Reads the usual states several times as fast as `eval`. Raises ValueError for any other."""
    items: list[Any] = []
    outer = []
    for token in TOKEN.findall(text):
        if token in ("(", "frozenset({"):
            outer.append(items)
            items = []
        elif token in (")", "})") and outer:
            made = tuple(items) if token == ")" else frozenset(items)
            items = outer.pop()
            items.append(made)
        else:
            items.append(token[1:-1] if token[0] == "'" and len(token) > 1 else int(token))
    (state,) = items
    return state


def fields_of(value: object) -> dict[str, Any] | None:
    """All that an object holds; None if some of that is hidden in C."""
    try:
        object.__new__(type(value))
    except TypeError:
        return None
    slots = (name for kind in type(value).__mro__ for name, member in vars(kind).items()
             if type(member).__name__ == "member_descriptor" and hasattr(value, name))
    return {**{name: getattr(value, name) for name in slots}, **getattr(value, "__dict__", {})}


def maker_of(kind: type) -> Callable[..., Any]:
    """Makes an object from what `spelt` wrote of it."""
    def make(**fields: Any) -> Any:
        if issubclass(kind, tuple):
            return tuple.__new__(kind, fields.values())
        made: object = object.__new__(kind)
        for name, value in fields.items():
            object.__setattr__(made, name, value)
        return made

    if issubclass(kind, enum.Enum):
        return kind
    return make


def classes_below(kind: type) -> Iterator[type]:
    for child in type.__subclasses__(kind):
        yield child
        yield from classes_below(child)


def unsendable(shown: str) -> None:
    raise TypeError(f"{shown} equals only itself, so it cannot reach another process; give its "
                    "class __eq__ and __hash__")


class Names(dict[str, Any]):
    """What a state's text may name. Texts from files can call no code."""

    def __init__(self, trusted: bool) -> None:
        super().__init__(frozenset=frozenset, set=set, inf=math.inf, nan=math.nan)
        self.update({"unpickled": pickle.loads, "unique": unsendable} if trusted else {})
        self._trusted = trusted

    def __missing__(self, name: str) -> Any:
        """For a class that no start or goal holds."""
        found = {kind for kind in classes_below(object) if kind.__name__ == name
                 if self._trusted or dataclasses.is_dataclass(kind)
                 or issubclass(kind, (tuple, enum.Enum))}
        own = {kind for kind in found if kind.__module__ == "__main__"} or found
        if len(own) != 1:
            raise NameError(f"a state holds a {name}, and {len(own)} classes here have that name")
        return self.setdefault(name, maker_of(own.pop()))


class StateTexts:
    """Gives equal states one text, and unequal ones different texts.

    Whole numbers, strings, and tuples and frozensets of them have a text that every process agrees
    on. Other values may be equal and yet look different, as 1.0 and True do. They all get the text
    of the first that was met, so then nothing may be forgotten, and only one process may do the
    naming: `is_plain` turns false.
    """

    MOST_REMEMBERED = 20_000_000  # bytes, roughly

    def __init__(self, ends: Iterable[Hashable] = (), trusted: bool = True) -> None:
        self.is_plain = True
        self._trusted = trusted
        self._names = Names(trusted)
        self._class_names: dict[type, str] = {}
        self._texts: dict[Hashable, str] = {}
        self._states: dict[str, Hashable] = {}
        self._bytes = 0
        for state in ends:
            self.text_of(state)
        self._ends = dict(self._texts)

    def text_of(self, state: Hashable) -> str:
        try:
            text = self._texts.get(state)
        except TypeError:
            raise TypeError(f"a state must be hashable, and {state!r:.80} is not; use a tuple for "
                            "a list, and a frozenset for a set") from None
        if text is None:
            text = state if type(state) is str and is_bare(state) else self._spelt(state)
            if text in self._states:
                text = f"{text} #{len(self._states)}"
            self._texts[state] = text
            self._states[text] = state
            self._bytes += 200 + 4 * len(text)
        return text

    def state_of(self, text: str) -> Any:
        # Equal sets that were built in different ways give their items in different orders. So a
        # plain state is built anew, in the one way that every process builds it.
        if text in self._states and not (self.is_plain and "set(" in text):
            return self._states[text]
        if is_bare(text):
            return text
        with contextlib.suppress(ValueError):
            return plain_state(text)
        if not self._trusted and not all(isinstance(node, HARMLESS_SYNTAX)
                                         for node in ast.walk(ast.parse(text, mode="eval"))):
            raise ValueError(f"{text:.80} is not a state")
        return eval(text, {}, self._names)  # which never passes a name on to the built-in ones

    def has_fixed_order(self, text: str) -> bool:
        """Whether `state_of` gives the items of the state's sets in the same order in every run."""
        return "set(" not in text or (self.is_plain and "None" not in text)  # hashed by its address

    def tidy(self) -> None:
        """Forgets what can be worked out again, if there is much of it."""
        if self.is_plain and self._bytes > self.MOST_REMEMBERED + 200 * len(self._ends):
            self._texts = dict(self._ends)
            self._states = {text: state for state, text in self._ends.items()}
            self._bytes = 0

    def _spelt(self, value: Any) -> str:
        """An expression that makes the value."""
        kind = type(value)
        if kind in SIMPLE or (kind is tuple and SIMPLE.issuperset(map(type, value))):
            return repr(value)
        if kind is tuple:
            return f"({', '.join(map(self._spelt, value))}{',' if len(value) == 1 else ''})"
        if kind in (frozenset, set):
            items = ", ".join(sorted(map(self._spelt, value)))
            return f"{kind.__name__}({{{items}}})" if items else f"{kind.__name__}()"
        is_numpy_number = kind.__module__ == "numpy" and getattr(value, "shape", None) == ()
        if is_numpy_number and value == value.item():
            return self._spelt(value.item())
        self.is_plain = False
        if kind in (bool, float):
            return repr(value)
        if kind is list:
            return f"[{', '.join(map(self._spelt, value))}]"
        if kind is dict:
            pairs = (f"{self._spelt(key)}: {self._spelt(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        return self._spelt_object(value)

    def _spelt_object(self, value: Any) -> str:
        kind = type(value)
        if isinstance(value, enum.Enum):
            return f"{self._name_of(kind)}({self._spelt(value.value)})"
        if not any("__eq__" in vars(base) for base in kind.__mro__[:-1]):
            # An address would differ from process to process.
            return f"unique({re.sub(r' at 0x[0-9a-f]+', '', repr(value))!r})"
        is_named_tuple = isinstance(value, tuple) and hasattr(value, "_fields")
        fields = dict(zip(value._fields, value)) if is_named_tuple else fields_of(value)
        if fields is None:
            return f"unpickled({pickle.dumps(value)!r})"
        spelt = ", ".join(f"{name}={self._spelt(item)}" for name, item in fields.items())
        return f"{self._name_of(kind)}({spelt})"

    def _name_of(self, kind: type) -> str:
        if kind not in self._class_names:
            name = kind.__name__
            while name in self._class_names.values():
                name += "_"
            self._class_names[kind] = name
            self._names[name] = maker_of(kind)
        return self._class_names[kind]
