"""The part of a hand-written page that a script writes."""

from collections.abc import Sequence
from pathlib import Path

from harness.project import HarnessError

_END = "<!-- to here -->"


def rewritten(page: Path, command: str, paragraphs: Sequence[str]) -> str:
    """The page's text, with these paragraphs between the markers that name `command`."""
    start = f"<!-- {command} writes from here -->"
    before, _, rest = page.read_text(encoding="utf-8").partition(start)
    _, end, after = rest.partition(_END)
    if not end:
        raise HarnessError(f"{page} must have the lines {start} and {_END}")
    return "\n\n".join([before + start, *paragraphs, _END + after])
