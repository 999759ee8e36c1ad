"""Tells a crash from a deliberate raise, and the adapter's fault from the learner's.

There is nothing here to edit.
"""

from __future__ import annotations

import builtins
import os
import re
import sys
from opcode import opname
from types import TracebackType

ADAPTER_MODULE = "fleetcheck_adapter"
HERE = os.path.dirname(os.path.abspath(__file__))
# Read now, since a game may change folder.
SUBMISSION = os.getcwd()

# These name the module, class or function that did not fit.
NO_ATTRIBUTE = r"(?:module |type object )?'([\w.]+)'"
WRONG_CALL = r"(\w+)[\w.<>]*\(\) (?:takes|missing|got) "
# These name nothing, and are what comes of a game whose values or files have another shape.
WRONG_SHAPE = r"not (callable|subscriptable|iterable)|has no len|to unpack|cannot unpack|null bytes"


class Blame:
    def __init__(self, adapter: str) -> None:
        self.adapter = os.path.abspath(adapter)
        self.owners = {self.adapter: "adapter", __file__: "host", str(sys.modules["__main__"].__file__): "host"}

    def reply(self, error: BaseException, is_loading: bool = False) -> dict[str, object]:
        """The `error` reply, with whichever of `crash`, `at`, `adapter` and `loading` apply."""
        frames = frames_of(error)
        sites = [(frame.tb_frame.f_code.co_filename, frame.tb_lineno) for frame in frames]
        owners = [self.owner(file) for file, _ in sites]
        # Code from a string is the learner's if the adapter ran it, and otherwise a dataclass's or the like.
        learner = "learner" if "learner" in owners else "string"
        # A raise counts only in the innermost frame, so raising a crash again leaves it a crash.
        is_deliberate = isinstance(error, SystemExit) or (owners[-1] in (learner, "adapter") and is_raise(frames[-1]))
        if isinstance(error, SyntaxError) and self.owner(error.filename or "<>") in ("learner", "adapter"):
            sites.append((str(error.filename), error.lineno or 1))
            owners.append(self.owner(sites[-1][0]))
            is_loading = True
        is_loading |= isinstance(error, ImportError) and not is_deliberate
        is_loading |= any(is_top_level(frame) for frame in frames)
        is_crash = is_loading or not is_deliberate
        innermost = dict(zip(owners, sites))

        reply: dict[str, object] = {"error": self.describe(error), "crash": is_crash, "loading": is_loading}
        if "learner" in innermost:
            file, line = innermost["learner"]
            path = os.path.relpath(os.path.join(SUBMISSION, file), SUBMISSION).replace(os.sep, "/")
            reply["at"] = is_crash and f"{path}:{line}"
        elif "string" not in innermost and (is_deliberate or not self.is_misfit(error, owners[-1])):
            file, line = innermost.get("adapter", (self.adapter, 0))
            reply.update(adapter=True, at=os.path.basename(file) + (f":{line}" if line else ""))
        return {key: value for key, value in reply.items() if value}

    def describe(self, error: BaseException) -> str:
        """Its type and text, without this machine's folders."""
        try:
            text = f"{type(error).__name__}: {error}"
        except Exception:  # noqa: BLE001 - a learner's __str__ can crash too
            return type(error).__name__
        if "/" not in text and "\\" not in text:
            return text
        # These go by name, since the pattern below would stop at a space in one.
        folders = {SUBMISSION, HERE, os.path.dirname(self.adapter), sys.base_prefix, os.path.expanduser("~")}
        for folder in sorted(folders - {os.sep}, key=len, reverse=True):
            named = r"[/\\]+".join(map(re.escape, folder.split(os.sep)))
            text = re.sub(rf"(?<![\w.]){named}(?:([/\\]+)|(?![\w-]))", lambda found: "" if found[1] else ".", text)
        return re.sub(r"""(?<![^\s'"(=])(?:[A-Za-z]:)?[/\\]+(?:[^\s'"/\\]+[/\\]+)+""", "", text)

    def owner(self, file: str) -> str:
        """Whose code a file holds: learner, adapter, host, library, or string if it was run from one."""
        if file not in self.owners:
            path = os.path.normpath(os.path.join(SUBMISSION, file))
            if file.startswith("<"):
                self.owners[file] = "string" if file == "<string>" else "library"
            elif is_inside(path, os.path.dirname(os.__file__)) or re.search(r"[/\\](site|dist)-packages[/\\]", path):
                self.owners[file] = "library"
            elif is_inside(path, SUBMISSION):
                self.owners[file] = self.owners.get(path, "learner")
            else:
                self.owners[file] = "adapter" if is_inside(path, os.path.dirname(self.adapter)) else "library"
        return self.owners[file]

    def is_misfit(self, error: BaseException, raised_in: str) -> bool:
        """Whether the adapter crashed because the game is not what the assignment asks for."""
        text = self.describe(error).partition(": ")[2]
        if isinstance(error, ImportError):
            return raised_in != "host" and self.may_be_learners(error.name)
        if isinstance(error, FileNotFoundError):
            return self.owner(str(error.filename)) == "learner"
        names = vars(sys.modules.get(ADAPTER_MODULE, builtins))
        if isinstance(error, TypeError) and (called := re.match(WRONG_CALL, text)):
            return self.may_come_from_learner(names.get(called[1], vars(builtins).get(called[1])))
        if raised_in == "host":
            return False
        if isinstance(error, AttributeError):
            # Python 3.9 gives the object only in the text.
            named = re.match(NO_ATTRIBUTE, text)
            if named and text.startswith("module"):
                return self.may_be_learners(named[1])
            return not named or self.may_come_from_learner(names.get(named[1]))
        return isinstance(error, (TypeError, ValueError, SyntaxError)) and bool(re.search(WRONG_SHAPE, text))

    def may_come_from_learner(self, definition: object) -> bool:
        """For a function or a class, which the adapter may have derived from the learner's."""
        parts = getattr(definition, "__mro__", [definition])
        return any(self.may_be_learners(getattr(part, "__module__", None)) for part in parts)

    def may_be_learners(self, module_name: str | None) -> bool:
        module = sys.modules.get(module_name or "")
        # A package that is only a folder has no file.
        files = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
        return module is None or any(file and self.owner(file) == "learner" for file in files)


def frames_of(error: BaseException) -> list[TracebackType]:
    """Outermost first."""
    frames, frame = [], error.__traceback__
    while frame:
        frames.append(frame)
        frame = frame.tb_next
    return frames


def is_raise(frame: TracebackType) -> bool:
    """The instruction tells a `raise` or failed `assert` from a crash on the same line."""
    return opname[frame.tb_frame.f_code.co_code[frame.tb_lasti]] == "RAISE_VARARGS"


def is_top_level(frame: TracebackType) -> bool:
    code = frame.tb_frame.f_code
    return code.co_name == "<module>" and not code.co_filename.startswith("<")


def is_inside(path: str, folder: str) -> bool:
    return os.path.normcase(path).startswith(os.path.normcase(os.path.join(folder, "")))
