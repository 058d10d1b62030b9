"""Which object file each piece of code came from, by the linker's map."""

import bisect
import re
import tempfile
from pathlib import Path

from harness.audit.subject import Subject

_SECTION = re.compile(r"^ \.text\S*\s+0x(\w+) +0x0*[1-9a-f]\w* (.+)$", re.MULTILINE)
_GLOBAL = re.compile(r"^ +0x(\w+) +(\w+)$", re.MULTILINE)


class LinkMap:
    """Links the subject, as `kernels`."""

    def __init__(self, subject: Subject) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "map"
            self.kernels = subject.link(f"-Wl,-Map={path}")
            _, _, kept = path.read_text().partition("\n.text ")
        self._sections: list[tuple[int, str]] = sorted(
            (int(m[1], 16), m[2]) for m in _SECTION.finditer(kept)
        )
        code, _, _ = kept.partition("\n.")  # up to the next output section
        self.global_code = {int(address, 16) & ~1: name for address, name in _GLOBAL.findall(code)}

    def object_at(self, address: int) -> str:
        index = bisect.bisect_right(self._sections, address, key=lambda section: section[0])
        return self._sections[index - 1][1]
