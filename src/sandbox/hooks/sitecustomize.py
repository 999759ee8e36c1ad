"""Seeds a Python game's randomness, and skips its sleeps. Python imports this file as it starts."""

from __future__ import annotations

import os
import random
import sys
import time
from typing import Any

LONGEST_SKIPPED_SLEEP = 30
DAY = 86_400

source = random.Random(int(os.environ.get("FLEETCHECK_SEED", "1")))
real_seed = random.Random.seed
real_sleep = time.sleep


def is_the_time(value: object) -> bool:
    """Says whether a seed is a reading of the clock, in seconds or in a smaller unit."""
    if isinstance(value, (int, float)):
        return any(abs(value - time.time() * unit) < DAY * unit for unit in (1, 1e3, 1e6, 1e9))
    return type(value).__name__ == "datetime"


def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    """A seed that the game chose itself stays as it is."""
    real_seed(self, source.getrandbits(64) if a is None or is_the_time(a) else a, version)


def sleep(seconds: float) -> None:
    """A game with several threads may sleep to wait for one of them, so its sleeps stay."""
    threading = sys.modules.get("threading")
    is_skipped = 0 < seconds <= LONGEST_SKIPPED_SLEEP and not (threading and threading.active_count() > 1)
    real_sleep(0 if is_skipped else seconds)


vars(random).update(_urandom=lambda count: bytes(source.getrandbits(8) for _ in range(count)))
vars(random).update(seed=seed.__get__(vars(random)["_inst"]))
type.__setattr__(random.Random, "seed", seed)
vars(time).update(sleep=sleep)
random.seed()
