"""Writes down the calls that the adapter makes to the learner's code, for the feedback.

There is nothing here to edit.
"""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from types import FrameType

from host_blame import Blame


class Calls:
    def __init__(self, blame: Blame) -> None:
        self.blame = blame
        # Each object is kept with its name, so that its id stays its own.
        self.names: dict[int, tuple[str, object]] = {}
        self.is_wanted = "FLEETCHECK_CALLS" in os.environ
        # These fields go into the reply. Each lists calls, with what came of them.
        self.made: dict[str, list[list[str]]] = {}
        self.calls: list[list[str]] = []
        self.current: FrameType | None = None

    @contextmanager
    def recording(self, is_new_game: bool) -> Iterator[None]:
        self.made, self.current = {}, None
        if is_new_game:
            self.names = {}
        self.begin("calls")
        sys.setprofile(self.notice if self.is_wanted else None)
        try:
            yield
        finally:
            sys.setprofile(None)

    def begin(self, field: str) -> None:
        if self.is_wanted:
            self.calls = self.made[field] = []

    def note_error(self, error: object) -> None:
        if self.calls:
            self.calls[-1][1] = f"# raised {error}"

    def notice(self, frame: FrameType, event: str, value: object) -> None:
        if event == "call" and self.current is None and self.is_from_adapter(frame):
            self.current = frame
            self.calls.append([self.call_text(frame), ""])
        elif event == "return" and frame is self.current:
            self.current = None
            if self.is_learners(value) and id(value) not in self.names:
                self.calls[-1][0] = f"{self.name(value)} = {self.calls[-1][0]}"
            elif value is not None:
                self.calls[-1][1] = f"# returned {self.text(value)}"

    def is_from_adapter(self, frame: FrameType) -> bool:
        caller = frame.f_back
        return (
            caller is not None
            and self.blame.owner(caller.f_code.co_filename) == "adapter"
            and self.blame.owner(frame.f_code.co_filename) in ("learner", "string")
            and not frame.f_code.co_name.startswith("<")
        )

    def call_text(self, frame: FrameType) -> str:
        names, rest, _, values = inspect.getargvalues(frame)
        arguments = [values[name] for name in names if name in values] + list(values.get(rest or "", ()))
        called = frame.f_code.co_name
        if names[:1] == ["self"] and arguments:
            owner = arguments.pop(0)
            joint = f" = {type(owner).__name__}" if called == "__init__" else f".{called}"
            called = self.name(owner) + joint
        return f"{called}({', '.join(map(self.text, arguments))})"

    def is_learners(self, value: object) -> bool:
        module = type(value).__module__
        return module != "builtins" and not isinstance(value, Enum) and self.blame.may_be_learners(module)

    def name(self, value: object) -> str:
        if id(value) not in self.names:
            kind = type(value).__name__.lower()
            others = sum(type(other) is type(value) for _, other in self.names.values())
            self.names[id(value)] = (f"{kind}{others + 1}" if others else f"my_{kind}", value)
        return self.names[id(value)][0]

    def text(self, value: object) -> str:
        if isinstance(value, Enum):
            return str(value)
        return self.name(value) if self.is_learners(value) else repr(value)
