# SPDX-License-Identifier: MIT
"""What a user may choose, and the check of config.py. Importing this needs nothing but Python."""

import importlib
import math
from collections.abc import Callable
from typing import Any, NamedTuple

from harness.project import HarnessError

# Flash has no wait states at the first clock, and five at the second.
SLOW_MHZ, FULL_MHZ = CLOCKS = 24, 168
TARGET_NAMES = ("sim", "board", "qemu", "qemu-m7", "qemu-m33", "renode", "host", "aarch64", "avr")
FLASHER_NAMES = ("st-flash", "openocd")
ALL_ENTRIES = 100  # of a set's known answers

# Of a KEM that is not ours.
KEM_BUFFERS = ("pk", "sk", "ct", "ss")
MAX_BUFFER_BYTES = 2 * 1024 * 1024

CYCLE_LIMIT = 2_000_000_000  # 83 s of the chip's time; whatever takes longer counts as hung


class _Rule(NamedTuple):
    wanted: str
    holds: Callable[[Any], bool]

    def or_none(self) -> "_Rule":
        return _Rule(f"{self.wanted}, or None", lambda value: value is None or self.holds(value))


def _one_of(choices: tuple[object, ...]) -> _Rule:
    return _Rule(
        f"one of {', '.join(map(repr, choices))}",
        lambda value: type(value) is type(choices[0]) and value in choices,
    )


# Comparing the type keeps True and False out.
_INTEGER = _Rule("an integer", lambda value: type(value) is int)
_COUNT = _Rule("a positive integer", lambda value: type(value) is int and value > 0)
_SECONDS = _Rule(
    "a positive number of seconds",
    lambda value: type(value) in (int, float) and 0 < value < math.inf,
)
_TEXT = _Rule("some text in quotes", lambda value: isinstance(value, str) and value != "")
_TARGET = _one_of(TARGET_NAMES)

RULES = {
    "TARGET": _TARGET,
    "NAMES": _Rule(
        'a list of names, such as ["ntruhps2048509"]',
        lambda names: isinstance(names, list | tuple) and all(map(_TEXT.holds, names)),
    ),
    "JOBS": _COUNT.or_none(),
    "SEED": _INTEGER,
    "CLOCK": _one_of(CLOCKS),
    "BAUD": _COUNT,
    "PORT": _TEXT.or_none(),
    "FLASHER": _one_of(FLASHER_NAMES),
    "PROBE": _TEXT.or_none(),
    "HANDSHAKE_TIMEOUT": _SECONDS,
    "TIMEOUT": _SECONDS,
    "FLASH_TIMEOUT": _SECONDS,
    "ROUNDS": _COUNT,
    "RUNS": _Rule(
        'a positive integer for each of some targets, such as {"board": 3}',
        lambda runs: (
            isinstance(runs, dict)
            and all(_TARGET.holds(name) and _COUNT.holds(count) for name, count in runs.items())
        ),
    ),
    "PROFILE_ROWS": _COUNT,
    "SPEED_FILE": _TEXT,
}


def check_config() -> None:
    """The launcher calls this before anything reads config.py, so the rest may trust it."""
    try:
        values = vars(importlib.import_module("config"))
    except Exception as error:
        raise HarnessError(
            f"cannot read config.py, which must be Python in UTF-8: {error}"
        ) from None
    for name, rule in RULES.items():
        if name not in values:
            raise HarnessError(f"config.py lacks {name}, which must be {rule.wanted}")
        if not rule.holds(values[name]):
            raise HarnessError(
                f"{name} in config.py is {values[name]!r}, but must be {rule.wanted}"
            )
