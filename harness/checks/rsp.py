# SPDX-License-Identifier: MIT
"""Reads NIST response files, however an editor or another system has saved them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bs4.dammit import UnicodeDammit

from harness.families import kat
from harness.project import HarnessError
from harness.project.manifest import Scheme, all_implementations, schemes

MAX_MEGABYTES = 64

_COMMENT = re.compile("#|//|;")
_HEX_RUN = re.compile("[0-9a-fA-F]{2,}")  # a lone c is what is left of count or ct
_NOT_HEX = re.compile("[^0-9a-fA-F]")
# Words that may stand beside a scheme's name in a header without making it another's.
_NEUTRAL = {"crypto", "kem", "kat", "rsp", "clean"}


@dataclass(frozen=True)
class Value:
    line: int
    data: bytes


@dataclass(frozen=True)
class Entry:
    count: int
    values: dict[str, Value]


@dataclass(frozen=True)
class Responses:
    path: Path
    scheme: Scheme
    entries: list[Entry]
    is_named: bool  # whether a header names the scheme, which is otherwise inferred from sizes

    @property
    def last_line(self) -> int:
        return max(value.line for value in self.entries[-1].values.values())


@dataclass
class _Field:
    """`name = text`, whose text may go on over more lines."""

    line: int
    name: str
    parts: list[str]
    ends_file: bool = False

    @property
    def text(self) -> str:
        return "".join(self.parts)


@dataclass
class _Draft:
    """An entry whose values have not been looked at."""

    line: int
    count: int
    fields: dict[str, _Field] = field(default_factory=dict)


class _Flaw(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def read(path: Path, wanted: Sequence[Scheme]) -> Responses:
    """The file must be for one of the `wanted` schemes."""
    text = _decode(_contents(path))
    try:
        drafts = list(_drafts(_fields(text)))
        named = _named(text, drafts[0].line)
        line, scheme = named or _inferred(drafts[0])
        if scheme not in wanted:
            names = " or ".join(other.name for other in wanted)
            raise _Flaw(line, f"the file is for {scheme.name}, not {names}")
        sizes = kat.sizes(scheme)
        entries = [_entry(draft, scheme, sizes) for draft in drafts]
        return Responses(path, scheme, entries, is_named=bool(named))
    except _Flaw as flaw:
        raise HarnessError(f"{path}, {flaw}") from None


def _contents(path: Path) -> bytes:
    limit = MAX_MEGABYTES << 20
    try:
        with path.open("rb") as file:
            # A pipe has no size, so the read is bounded too.
            if path.stat().st_size <= limit and len(data := file.read(limit + 1)) <= limit:
                return data
    except OSError as error:
        raise HarnessError(f"cannot read {path}: {error.strerror}") from None
    raise HarnessError(f"{path} is over {MAX_MEGABYTES} MB, too large for a response file")


def _decode(data: bytes) -> str:
    """Whatever is not ASCII can only be in a comment, so it need not come out right."""
    text = str(UnicodeDammit(data, user_encodings=["utf-8", "latin-1"]).unicode_markup)
    # Files that were joined have marks in the middle, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    number, position = 1, 0
    for match in re.finditer(r"\S.*", text):
        number += text.count("\n", position, match.start())
        position = match.start()
        yield number, match[0]


def _fields(text: str) -> Iterator[_Field]:
    current = None
    for number, line in _lines(text):
        content = "".join(_COMMENT.split(line, maxsplit=1)[0].split())
        name, equals, value = content.partition("=")
        if not content:
            continue
        if equals and name.lower() in ("count", *kat.FIELDS):
            if current:
                yield current
            current = _Field(number, name.lower(), [value])
        elif current and current.name != "count" and _HEX_RUN.fullmatch(content):
            current.parts.append(content)
        elif text.rstrip().endswith(line.rstrip()) and current and not equals:
            raise _Flaw(number, f"the file is truncated, or ends with stray text: {line[:20]!r}")
        else:
            names = ", ".join(kat.FIELDS)
            raise _Flaw(number, f"expected one of count, {names} and '=', not {line[:20]!r}")
    if not current:
        raise _Flaw(1, "the file holds no entry")
    current.ends_file = True
    yield current


def _drafts(fields: Iterator[_Field]) -> Iterator[_Draft]:
    draft = None
    for item in fields:
        if item.name == "count":
            if draft:
                _require_complete(draft, item.line, "the next entry begins")
                yield draft
            if not re.fullmatch("[0-9]{1,9}", item.text):
                cause = "the file is truncated" if item.ends_file else "count is not a number"
                raise _Flaw(item.line, cause)
            draft = _Draft(item.line, int(item.text))
        elif not draft:
            raise _Flaw(item.line, f"{item.name} comes before any count")
        elif item.name in draft.fields:
            raise _Flaw(item.line, f"count {draft.count} has a second {item.name}")
        else:
            draft.fields[item.name] = item
    assert draft
    _require_complete(draft, item.line, "the file is truncated")
    yield draft


def _require_complete(draft: _Draft, line: int, cause: str) -> None:
    if missing := [name for name in kat.FIELDS if name not in draft.fields]:
        raise _Flaw(line, f"{cause}: count {draft.count} has no {', '.join(missing)}")


def _named(text: str, first_entry: int) -> tuple[int, Scheme] | None:
    """The scheme that the header names, and the line. A lone word after # is taken for a name,
    unless another line names a scheme and this word holds no scheme's name."""
    known = {scheme.name: scheme for scheme in schemes()}
    titles = [(number, title, _plain(title)) for number, title in _titles(text, first_entry)]
    named = next(((number, known[name]) for number, _, name in titles if name in known), None)
    for number, title, name in titles:
        is_name = len(title.split()) == 1 and re.search("[a-z]", name) and name not in known
        if is_name and (not named or any(ours in name for ours in known)):
            raise _Flaw(
                number,
                f"the file is for another scheme: none here is called {title[:40]!r}."
                " If that is only a remark, put // before it.",
            )
    return named


def _titles(text: str, first_entry: int) -> Iterator[tuple[int, str]]:
    """What follows # in each line of the header, up to any further comment."""
    for number, line in _lines(text):
        if number >= first_entry:
            return
        if line.startswith("#"):
            yield number, _COMMENT.split(line.lstrip("#"), maxsplit=1)[0].strip()


def _plain(title: str) -> str:
    """As the manifest would spell it: kem/NTRU-HPS-2048-509/ref is ntruhps2048509."""
    neutral = _NEUTRAL | {impl.name for impl in all_implementations()}
    return "".join(
        word for word in re.findall(r"[a-z0-9]+|\+", title.lower()) if word not in neutral
    )


def _inferred(first: _Draft) -> tuple[int, Scheme]:
    """The scheme that the first public key fits, and the line. Where two do, as lac192 and lac256,
    the ciphertext decides."""
    pk, ct = first.fields["pk"], first.fields["ct"]
    size = len(_bytes(pk))
    fitting = [scheme for scheme in schemes() if kat.sizes(scheme)["pk"] == size]
    if not fitting:
        raise _Flaw(pk.line, f"the file is for another scheme: none here has a pk of {size} bytes")
    return pk.line, min(fitting, key=lambda scheme: 2 * kat.sizes(scheme)["ct"] != len(ct.text))


def _entry(draft: _Draft, scheme: Scheme, sizes: dict[str, int]) -> Entry:
    for name, item in draft.fields.items():
        if item.ends_file and len(item.text) < 2 * sizes[name]:
            raise _Flaw(item.line, f"the file is truncated: it ends within {name}")
    values = {name: Value(item.line, _bytes(item)) for name, item in draft.fields.items()}
    for name, value in values.items():
        if len(value.data) != sizes[name]:
            cause = f"{name} has {len(value.data)} bytes, but that of {scheme.name} has"
            raise _Flaw(value.line, f"{cause} {sizes[name]}")
    return Entry(draft.count, values)


def _bytes(item: _Field) -> bytes:
    if not item.text:
        raise _Flaw(item.line, f"{item.name} is empty, as in a request (.req) file")
    if stray := _NOT_HEX.search(item.text):
        raise _Flaw(item.line, f"{item.name} holds {stray[0]!r}, which is no hex digit")
    if len(item.text) % 2:
        raise _Flaw(item.line, f"{item.name} has an odd number of hex digits")
    return bytes.fromhex(item.text)
