# SPDX-License-Identifier: MIT
"""Which object file and section each piece of code came from, by the linker's map."""

import bisect
import re
import struct
from typing import NamedTuple

from harness.audit.subject import Subject
from harness.sim.image import FLASH_BASE

_SECTION = re.compile(r"^ \.text\S*\s+0x(\w+) +0x(0*[1-9a-f]\w*) (.+)$", re.MULTILINE)
_GLOBAL = re.compile(r"^ +0x(\w+) +(\w+)$", re.MULTILINE)


class Section(NamedTuple):
    start: int
    size: int
    object: str


class LinkMap:
    def __init__(self, subject: Subject) -> None:
        image, listing = subject.link()
        self._flash, kept = image.flash, listing.partition("\n.text ")[2]
        self._sections = sorted(
            Section(int(m[1], 16), int(m[2], 16), m[3]) for m in _SECTION.finditer(kept)
        )
        code, _, _ = kept.partition("\n.")  # up to the next output section
        self.global_code = {int(address, 16) & ~1: name for address, name in _GLOBAL.findall(code)}

    def object_at(self, address: int) -> str:
        index = bisect.bisect_right(self._sections, address, key=lambda section: section.start)
        return self._sections[index - 1].object

    def far_branches(self) -> dict[int, int]:
        """The target of each bl and b.w that leaves its section, by the branch's address. Data may
        pass for one, but is never executed."""
        branches = {}
        for start, size, _ in self._sections:
            code = self._flash[start - FLASH_BASE :][:size]
            for offset in range(0, len(code) - 3, 2):
                distance = _branch_distance(*struct.unpack_from("<2H", code, offset))
                if distance is not None and not 0 <= offset + distance < size:
                    branches[start + offset] = start + offset + distance
        first, last = self._sections[0], self._sections[-1]
        text = range(first.start, last.start + last.size)
        return {source: target for source, target in branches.items() if target in text}


def _branch_distance(first: int, second: int) -> int | None:
    """How far these two halfwords jump, if they are a bl or an unconditional b.w."""
    if first & 0xF800 != 0xF000 or second & 0x9000 != 0x9000:
        return None
    sign = first >> 10 & 1
    bit_23, bit_22 = (~(second >> j ^ sign) & 1 for j in (13, 11))
    low = (first & 0x3FF) << 12 | (second & 0x7FF) << 1
    return 4 + (bit_23 << 23 | bit_22 << 22 | low) - (sign << 24)
