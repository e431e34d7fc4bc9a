"""Makes a fork behave as a new process would after the same imports."""

from __future__ import annotations

import contextlib
import os
import random
import stat
import sys
from typing import Any


def has_threads() -> bool:
    try:
        return len(os.listdir("/proc/self/task")) > 1
    except OSError:
        return True


def open_files() -> dict[int, int]:
    """The position in each open file, past the standard streams and the channel."""
    positions = {}
    with contextlib.suppress(OSError):
        for descriptor in map(int, os.listdir("/dev/fd")):
            with contextlib.suppress(OSError):
                if descriptor > 3 and stat.S_ISREG(os.fstat(descriptor).st_mode):
                    positions[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)
    return positions


def was_seeded(generator: Any) -> bool:
    """Whether numpy's global generator was given a seed: seeding drops the entropy that it began with."""
    bits = generator.mtrand._rand._bit_generator
    return getattr(bits, "_seed_seq", True) is None


class Inheritance:
    """What forks would otherwise share, or lose: random states and the positions in open files."""

    def __init__(self) -> None:
        self.seeded = False
        self.state = random.getstate()
        self.positions: dict[int, int] = {}
        seed = random.seed

        def noting_seed(a: Any = None, version: int = 2) -> None:
            self.seeded = a is not None
            seed(a, version)

        random.seed = noting_seed

    def record(self) -> None:
        """Call it after the imports."""
        self.state = random.getstate()
        self.positions = open_files()

    def renew(self) -> None:
        """Call it in the fork."""
        # Python reseeds `random` in a fork, which would lose a seed that the import set.
        if self.seeded:
            random.setstate(self.state)
        # numpy does not, so a check that samples would look at the same rows every time.
        generator = sys.modules.get("numpy.random")
        with contextlib.suppress(AttributeError):
            if generator and not was_seeded(generator):
                generator.seed()
        for descriptor, position in self.positions.items():
            with contextlib.suppress(OSError):
                os.lseek(descriptor, position, os.SEEK_SET)
