"""Made by `cargo xtask types` from the programs' schemas. Do not edit it."""

# fmt: off
# ruff: noqa
from typing import Literal, TypedDict, Union

AnalysisReport = TypedDict("AnalysisReport", {
    "cells": Union[list[list[int]], None],
    "dead_squares": Union[list[list[int]], None],
    "difficulty": Union[int, None],
    "error": Union[str, None],
    "file": str,
    "id": Union[str, None],
    "idle_boxes": Union[list[list[int]], None],
    "level": int,
    "limit": Union["LimitMet", None],
    "optimal": Union[bool, None],
    "pushes": Union[int, None],
    "reason": Union[str, None],
    "solvable": Union[bool, None],
    "title": Union[str, None],
    "unused_floor": Union[list[list[int]], None],
})

Bests = TypedDict("Bests", {
    "by_moves": Union["Metrics", None],
    "by_pushes": Union["Metrics", None],
    "proven": list["Objective"],
    "unsolvable": bool,
})

Board = Union[str, list[str]]

Change = TypedDict("Change", {
    "also": Union["Report", None],
    "before": Union["Metrics", None],
    "board_hash": Union[str, None],
    "box_changes": Union[int, None],
    "box_lines": Union[int, None],
    "cells": Union[list[list[int]], None],
    "certificate": Union[str, None],
    "certified": Union[str, None],
    "closest": Union[str, None],
    "error": Union[str, None],
    "file": str,
    "from": Union["Continuation", None],
    "id": Union[str, None],
    "level": int,
    "limit": Union["LimitMet", None],
    "lower_bound": Union[int, None],
    "moves": Union[int, None],
    "new": "Bests",
    "nodes": int,
    "objective": "Objective",
    "old": "Bests",
    "optimal": Union[bool, None],
    "packed": Union[int, None],
    "packing_order": Union[list[list[int]], None],
    "player_lines": Union[int, None],
    "pushes": Union[int, None],
    "pushing_sessions": Union[int, None],
    "reason": Union[str, None],
    "seconds": float,
    "seed": int,
    "short_of_memory": Union["Shortage", None],
    "solution": Union[str, None],
    "stats": Union[list["StrategyStatistics"], None],
    "status": "Status",
    "title": Union[str, None],
    "to": Union[list[str], None],
    "version": Union[str, None],
})

Continuation = TypedDict("Continuation", {
    "lost_after": Union[int, None],
    "lower_bound": Union[int, None],
    "lurd": str,
    "moves": int,
    "optimal": Union[bool, None],
    "winnable_after": Union[int, None],
})

LevelInfo = TypedDict("LevelInfo", {
    "author": Union[str, None],
    "boxes": Union[int, None],
    "error": Union[str, None],
    "file": str,
    "height": Union[int, None],
    "id": Union[str, None],
    "level": int,
    "solutions": int,
    "title": Union[str, None],
    "width": Union[int, None],
})

LevelReport = TypedDict("LevelReport", {
    "board": list[str],
    "box_changes": int,
    "box_lines": int,
    "difficulty": int,
    "id": str,
    "moves": int,
    "moves_optimal": bool,
    "optimal": bool,
    "pushes": int,
    "solution": str,
    "version": str,
})

LevelsRequest = TypedDict("LevelsRequest", {
    "boxes": Union[list[int], None],
    "count": Union[int, None],
    "curve": bool,
    "exclude": list[str],
    "hardest": bool,
    "max_moves": Union[int, None],
    "max_pushes": Union[int, None],
    "min_moves": Union[int, None],
    "min_pushes": Union[int, None],
    "seed": int,
    "size": Union[list[int], None],
    "sort": bool,
    "split": Union["Split", None],
    "style": Union["Style", None],
    "tries": Union[int, None],
}, total=False)

LimitMet = Union[Literal["out-of-time"], Literal["out-of-memory"], Literal["out-of-nodes"], Literal["interrupted"]]

MapReport = TypedDict("MapReport", {
    "error": Union[str, None],
    "map": Union[list[str], None],
    "passes": bool,
    "pushes": Union[int, None],
    "solution": Union[str, None],
    "steps": Union[int, None],
})

MapRequest = TypedDict("MapRequest", {
    "from": Union[str, None],
    "seed": int,
    "size": Union[list[int], None],
    "tries": Union[int, None],
}, total=False)

Metrics = TypedDict("Metrics", {
    "box_changes": int,
    "box_lines": int,
    "moves": int,
    "player_lines": int,
    "pushes": int,
    "pushing_sessions": int,
})

Objective = Union[Literal["pushes"], Literal["moves"], Literal["pushes-moves"], Literal["moves-pushes"], Literal["none"], Literal["box-lines"], Literal["box-changes"], Literal["pushing-sessions"], Literal["player-lines"]]

Placement = TypedDict("Placement", {
    "blocks": int,
    "limit": Union["SkywarsLimitMet", None],
    "lower_bound": int,
    "map": Union[str, None],
    "optimal": bool,
    "placed": list[list[int]],
})

ReplayReport = TypedDict("ReplayReport", {
    "box_changes": Union[int, None],
    "box_lines": Union[int, None],
    "error": Union[str, None],
    "file": str,
    "level": int,
    "moves": Union[int, None],
    "player_lines": Union[int, None],
    "pushes": Union[int, None],
    "pushing_sessions": Union[int, None],
    "status": Union["ReplayStatus", None],
    "step": Union[int, None],
    "title": Union[str, None],
    "wasted": Union[int, None],
    "won_at": Union[int, None],
})

ReplayStatus = Union[Literal["valid"], Literal["unfinished"], Literal["incomplete"], Literal["illegal"]]

Report = TypedDict("Report", {
    "also": Union["Report", None],
    "before": Union["Metrics", None],
    "board_hash": Union[str, None],
    "box_changes": Union[int, None],
    "box_lines": Union[int, None],
    "cells": Union[list[list[int]], None],
    "certificate": Union[str, None],
    "certified": Union[str, None],
    "closest": Union[str, None],
    "error": Union[str, None],
    "file": str,
    "from": Union["Continuation", None],
    "id": Union[str, None],
    "level": int,
    "limit": Union["LimitMet", None],
    "lower_bound": Union[int, None],
    "moves": Union[int, None],
    "nodes": int,
    "objective": "Objective",
    "optimal": Union[bool, None],
    "packed": Union[int, None],
    "packing_order": Union[list[list[int]], None],
    "player_lines": Union[int, None],
    "pushes": Union[int, None],
    "pushing_sessions": Union[int, None],
    "reason": Union[str, None],
    "seconds": float,
    "seed": int,
    "short_of_memory": Union["Shortage", None],
    "solution": Union[str, None],
    "stats": Union[list["StrategyStatistics"], None],
    "status": "Status",
    "title": Union[str, None],
    "to": Union[list[str], None],
    "version": Union[str, None],
})

Request = TypedDict("Request", {
    "also": Union["Objective", None],
    "board": "Board",
    "moves": Union[str, None],
    "node_limit": Union[int, None],
    "optimize": Union["Objective", None],
    "seed": Union[int, None],
    "solutions": Union[list[str], None],
    "stats": Union[bool, None],
    "tidy": Union[bool, None],
    "time_limit": Union["Time", None],
    "to": Union["Board", None],
}, total=False)

Shortage = TypedDict("Shortage", {
    "dropped": list[str],
    "mebibytes": int,
})

SkywarsLimitMet = Union[Literal["out-of-time"], Literal["out-of-memory"], Literal["out-of-nodes"], Literal["interrupted"]]

SkywarsRequest = TypedDict("SkywarsRequest", {
    "show": bool,
}, total=False)

Split = Union[Literal["train"], Literal["validation"], Literal["test"]]

Status = Union[Literal["solved"], Literal["unsolvable"], Literal["out-of-time"], Literal["out-of-memory"], Literal["out-of-nodes"], Literal["interrupted"], Literal["invalid"]]

StrategyStatistics = TypedDict("StrategyStatistics", {
    "bound": Union[int, None],
    "bound_rises": int,
    "dropped": bool,
    "family": str,
    "name": str,
    "nodes": int,
    "peak_bytes": int,
    "restarts": list[int],
    "shortest": Union[int, None],
    "solutions": int,
    "won": bool,
    "work": int,
})

Style = Union[Literal["tight"], Literal["compact"], Literal["warehouse"], Literal["symmetric"]]

Time = Union[float, str]
