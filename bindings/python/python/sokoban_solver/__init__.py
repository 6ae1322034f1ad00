"""An exact Sokoban oracle: shortest solutions, proofs, and labels for batches of positions.

>>> solve("######\\n#@$ .#\\n######", optimize="moves").solution
'RR'
"""

from typing import TYPE_CHECKING, Any

from ._collection import Collection
from ._envs import Env, Legend, from_actions, from_env, to_actions, to_env
from ._forge import ForgedLevel, ForgedMap, forge_levels, forge_map
from ._labels import UNKNOWN, UNSOLVABLE, Labels, Oracle, label
from ._limits import LimitError
from ._native import Level, Puzzle
from ._replay import Replay, Rewards, replay
from ._results import Analysis, Result, Verification
from ._run import Change, Run, solve_in_place
from ._schema import Bests, Continuation, Metrics, Objective, Split
from ._skywars import Placement, skywars
from ._solve import analyze, fewest_moves, improve, solve, solve_all, verify

if TYPE_CHECKING:
    from ._vector import SingleEnv as SingleEnv
    from ._vector import VectorEnv as VectorEnv
else:

    def __getattr__(name: str) -> Any:
        """Gymnasium is optional, so it is imported only for those who use it."""
        if name not in ("SingleEnv", "VectorEnv"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            from . import _vector
        except ImportError as error:
            raise ImportError(f"{name} needs `pip install 'gymnasium>=1.1'`") from error
        return getattr(_vector, name)


__all__ = [
    "UNKNOWN",
    "UNSOLVABLE",
    "Analysis",
    "Bests",
    "Change",
    "Collection",
    "Continuation",
    "Env",
    "ForgedLevel",
    "ForgedMap",
    "Labels",
    "Legend",
    "Level",
    "LimitError",
    "Metrics",
    "Objective",
    "Oracle",
    "Placement",
    "Puzzle",
    "Replay",
    "Result",
    "Rewards",
    "Run",
    "Split",
    "Verification",
    "analyze",
    "fewest_moves",
    "forge_levels",
    "forge_map",
    "from_actions",
    "from_env",
    "improve",
    "label",
    "replay",
    "skywars",
    "solve",
    "solve_all",
    "solve_in_place",
    "to_actions",
    "to_env",
    "verify",
]
