"""Verify and time shortest-path searches from Python.

The pathlab program does the work. This package writes suites for it (_suite), starts it (_program)
and reads what it leaves (_results). A Python function in a suite is packed (_functions), and served
to the program by another interpreter (_worker, _protocol). A state space has _spaces and _states.

pandas, NetworkX and cloudpickle are imported where they are used, so that a solver starts quickly.
"""

from ._arrays import from_array
from ._commands import audit, load, run, stress
from ._functions import heuristic, solver, space
from ._networkx import from_networkx
from ._program import InputError, PathlabError
from ._protocol import serve
from ._results import Audit, Outcome, Results

__all__ = [
    "Audit", "InputError", "Outcome", "PathlabError", "Results",
    "audit", "from_array", "from_networkx", "heuristic", "load", "run", "serve", "solver", "space",
    "stress",
]
