"""Speaks fleetcheck's protocol for adapter.py, or for the adapter named as its argument.

Run it in the learner's folder, with Python 3.9 or later. There is nothing here to edit. An adapter
may import Unsupported, on_board and printed from it.
"""

from __future__ import annotations

import builtins
import importlib.machinery
import importlib.util
import io
import json
import os
import sys
from collections.abc import Mapping
from enum import Enum
from types import ModuleType, SimpleNamespace
from typing import Any, TextIO

# Before the next import, so that no folder gains a __pycache__ and `python -I` finds it too.
sys.dont_write_bytecode = True
sys.path[0] = os.path.dirname(os.path.realpath(__file__))

from host_blame import ADAPTER_MODULE, SUBMISSION, Blame
from host_calls import Calls

Message = dict[str, Any]
OFFERED = ("Unsupported", "on_board", "printed")


class Unsupported(BaseException):
    """Raise it where the game has no such action, or no way to take this input."""


def on_board(request: SimpleNamespace, rows: int, cols: int) -> tuple[int, int]:
    """The row and column, for an adapter that must compute with them.

    `row * 10 + col` would turn (0,10) into (1,0), a fault that the game does not have, so anything
    off the board is unsupported.
    """
    row, col = request.row, request.col
    if isinstance(row, int) and isinstance(col, int) and 0 <= row < rows and 0 <= col < cols:
        return row, col
    raise Unsupported


def printed() -> str:
    """What the game has printed during this request."""
    return Transcript.text


class Transcript(io.TextIOWrapper):
    text = ""

    def write(self, text: str) -> int:
        Transcript.text = (Transcript.text + text)[-65536:]
        return super().write(text)


class Record(SimpleNamespace):
    """A part of a request, whose fields read as attributes or as keys."""

    def __getattr__(self, name: str) -> Any:
        # A bad ship may have no start and direction, or no cells.
        if name in ("cells", "at", "orientation"):
            raise Unsupported
        if name in ("by", "hidden"):
            return None
        raise AttributeError(name)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)


def clear_the_wire() -> tuple[TextIO, TextIO]:
    """Returns the wire. The learner's prints go to standard error, and its reads find no input."""
    requests, replies = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = Transcript(io.FileIO(1, "w", closefd=False), "utf-8", "replace", write_through=True)
    return requests, replies


def snapshot(value: object, seen: dict[int, object]) -> object:
    """A copy that JSON can carry. `seen` keeps objects alive, so that their ids stay distinct."""
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if is_numpy(value):
        return repr(as_json(value))
    if isinstance(value, (set, frozenset)):
        return sorted(map(repr, value))
    if id(value) in seen or callable(value) or isinstance(value, ModuleType):
        return type(value).__name__
    if not isinstance(value, (float, tuple)):
        seen[id(value)] = value
    if isinstance(value, Mapping):
        return [[repr(key), snapshot(item, seen)] for key, item in value.items()]
    if isinstance(value, (list, tuple)):
        return [snapshot(item, seen) for item in value]
    slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    fields = getattr(value, "__dict__", slots)
    return snapshot(fields, seen) if fields else repr(value)


def is_numpy(value: object) -> bool:
    return type(value).__module__ == "numpy" and hasattr(value, "tolist")


def as_json(value: Any) -> object:
    """For what JSON has no form of."""
    if isinstance(value, Enum):
        return value.name
    return value.tolist() if is_numpy(value) else repr(value)


class Host:
    def __init__(self, adapter: ModuleType, blame: Blame) -> None:
        self.adapter = adapter
        self.blame = blame
        self.game: object = None
        self.is_solo = True
        self.calls = Calls(blame)

    def perform(self, request: Record) -> Message:
        if request.op == "start":
            if request.rules not in getattr(self.adapter, "rules", ["hunt"]):
                raise Unsupported
            self.is_solo = request.rules in ("hunt", "scored")
            self.game = self.adapter.start(request)
            return {}
        # A game for one has no second player to turn away.
        if not hasattr(self.adapter, request.op) or (request.by == 2 and self.is_solo):
            raise Unsupported
        answer = getattr(self.adapter, request.op)(self.game, request)
        return dict(answer) if isinstance(answer, Mapping) else {"result": answer}

    def answer(self, request: Record) -> Message:
        Transcript.text = ""
        try:
            reply = self.perform(request)
        except Unsupported:
            return {"unsupported": True}
        except BaseException as error:  # noqa: BLE001 - whatever it throws is data
            reply = self.blame.reply(error)
            self.calls.note_error(reply["error"])
            if request.op == "start" or "crash" in reply:
                return reply
        return self.observed(reply)

    def observed(self, reply: Message) -> Message:
        seen = None
        self.calls.begin("observing_calls")
        try:
            seen = {**getattr(self.adapter, "observe", lambda _: {})(self.game), **reply}
            return {**seen, "state": snapshot(seen["state"], {})} if "state" in seen else seen
        except BaseException as error:  # noqa: BLE001
            thrown = self.blame.reply(error)
            # A state that cannot be copied is no fault of the adapter's.
            if seen is None and "adapter" in thrown and "crash" in thrown and not isinstance(error, Unsupported):
                return thrown
            return {**reply, "note": f"observe threw {thrown['error']}"}

    def reply(self, request: Record) -> Message:
        size = getattr(self.adapter, "size", None) if request.op == "start" else None
        with self.calls.recording(is_new_game=request.op == "start"):
            return {"size": size, **self.answer(request), **self.calls.made}


def import_for_adapter(name: str, scope: Any = None, local: Any = None, names: Any = (), level: int = 0) -> Any:
    """Where the learner has a `host` too, the adapter gets ours, unless it asks for a name that only theirs has."""
    if name == "host" and all(wanted in OFFERED for wanted in names or ()):
        return sys.modules[__name__]
    return __import__(name, scope, local, names, level)


def load_adapter(file: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(ADAPTER_MODULE, file)
    if spec is None or spec.loader is None:
        raise ImportError("the adapter must be a .py file")
    del sys.argv[1:]
    # In place of this folder, so that only the submission's own files are found.
    sys.path[0] = SUBMISSION
    adapter = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if importlib.machinery.PathFinder.find_spec("host", [SUBMISSION]):
        vars(adapter)["__builtins__"] = {**vars(builtins), "__import__": import_for_adapter}
    else:
        sys.modules["host"] = sys.modules[__name__]
    spec.loader.exec_module(adapter)
    if not (hasattr(adapter, "start") and hasattr(adapter, "attack")):
        raise ImportError("the adapter must define start and attack")
    return adapter


def serve(blame: Blame) -> None:
    requests, replies = clear_the_wire()
    host, failure = None, {}
    try:
        host = Host(load_adapter(blame.adapter), blame)
    except BaseException as error:  # noqa: BLE001
        failure = blame.reply(error, is_loading=True)
    for line in requests:
        request = json.loads(line, object_hook=lambda fields: Record(**fields))
        reply = {**(host.reply(request) if host else failure), "id": request.id}
        replies.write(json.dumps(reply, default=as_json, allow_nan=False) + "\n")
        replies.flush()


def main() -> None:
    beside = os.path.join(os.path.dirname(__file__), "adapter.py")
    blame = Blame(sys.argv[1] if sys.argv[1:] else beside)
    try:
        serve(blame)
    except Exception as error:  # noqa: BLE001 - one line, since a traceback holds this machine's paths
        sys.exit(blame.describe(error))


if __name__ == "__main__":
    main()
