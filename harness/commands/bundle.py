# SPDX-License-Identifier: MIT
"""Write sets as one flat folder that any project can compile, with no flag or macro of ours.

What Make and CMake say on the command line, each source here says for itself: it is empty unless
the CPU has what it needs, and it names its own set's headers. Every name begins with ntru_m4.
"""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from harness.commands import sealed
from harness.commands.flatten import Includes, destination_of, flattened, follow_includes
from harness.project import ROOT, HarnessError, manifest
from harness.project.manifest import Implementation
from harness.project.selection import unknown

PREFIX = "ntru_m4"
PUBLIC = ROOT / "include"
ARCHITECTURE = ROOT / "common" / "base" / "architecture.h"
PLAIN_NAMES = ROOT / "common" / "kem" / "plain_names.c"

Files = Iterator[tuple[str, str]]
"""Pairs of a name and a text."""

_SPDX = "/* SPDX-License-Identifier: MIT */\n"

# Compilers may move integers through the FPU, which an RTOS need not save. This does the work of
# the flags that mk/config.mk calls INTEGER_ONLY.
INTEGER_ONLY = """\
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && \\
    (defined(__ARM_FP) || defined(__ARM_FEATURE_MVE))
#undef NTRU_M4_INTEGER_ONLY
#define NTRU_M4_INTEGER_ONLY 1
#ifdef __clang__
#define NTRU_M4_POP_TARGET
#pragma clang attribute push(__attribute__((target("no-fpregs"))), apply_to = function)
#else
#pragma GCC target("general-regs-only")
#endif
#endif
#if !defined(__clang__) && __GNUC__ < 8 /* It is older than `#pragma GCC unroll`. */
#pragma GCC diagnostic ignored "-Wunknown-pragmas"
#endif
"""
END_INTEGER_ONLY = """\
#ifdef NTRU_M4_POP_TARGET
#pragma clang attribute pop
#endif
"""

# Without this note, even an empty object would make the program's stack executable.
_EMPTY_ASSEMBLY = """\
#elif defined(__ELF__) && (defined(__clang__) || defined(__linux__))
    .section .note.GNU-stack, "", %progbits
"""

_NOTICE = """\
#ifdef NTRU_M4_HELD_BACK
#pragma message("ntru-m4: leaving out the assembly that cannot honour " NTRU_M4_HELD_BACK)
#endif
"""


def choose(sets: Sequence[str], names: Sequence[str]) -> list[list[Implementation]]:
    """For each copy of the code, its implementations, the fastest first.

    If none is named, they are those that the plain names call on some CPU.
    """
    everything = manifest.all_implementations() + manifest.encrypt_implementations()
    for what, given, known in (
        ("set", sets, {impl.scheme.name for impl in everything}),
        ("implementation", names, {impl.name for impl in everything}),
    ):
        if strangers := [name for name in given if name not in known]:
            raise unknown(what, strangers[0], known)
    if flagged := [impl for impl in everything if impl.flags and impl.name in names]:
        raise HarnessError(f"{flagged[0].name} needs flags of its own: use Make or CMake")

    by_set: dict[str, list[Implementation]] = {}
    for impl in everything:
        earlier = by_set.get(impl.scheme.name, [])
        is_first = impl.needs not in {other.needs for other in earlier}
        is_wanted = impl.name in names if names else is_first and not impl.flags
        if is_wanted and (impl.scheme.name in sets or not sets):
            by_set[impl.scheme.name] = [*earlier, impl]
    met = {*by_set, *(impl.name for impls in by_set.values() for impl in impls)}
    if unmet := [name for name in (*sets, *names) if name not in met]:
        raise HarnessError(f"this choice has nothing for {' '.join(unmet)}; see mk/manifest.mk")
    return [*{impls[0].unit: impls for impls in by_set.values()}.values()]


def _runs(impls: Iterable[Implementation]) -> str:
    """The preprocessor's test that the CPU can run one of these."""
    tests = dict.fromkeys(f"defined(NTRU_M4_HAS_{impl.needs})" for impl in impls)
    return " || ".join(tests) or "0"


def _name(path: Path, owner: str = "", compiled: bool = False) -> str:
    """An IDE names an object by the stem alone, and may compile anything but a .h file."""
    if path.parent == PUBLIC:
        return path.name
    kind = {".c": "" if compiled else "c", ".S": "asm", ".h": ""}.get(path.suffix, path.suffix[1:])
    words = [PREFIX, *owner.split("/"), path.parent.name, path.stem, kind]
    return "_".join(dict.fromkeys(filter(None, words))) + (path.suffix if compiled else ".h")


def _guarded(path: Path, text: str, condition: str, impl: Implementation | None) -> str:
    if path.suffix == ".S":
        text += _EMPTY_ASSEMBLY
    elif not impl or impl.needs != "fpu":
        text = INTEGER_ONLY + text + END_INTEGER_ONLY
    for define in impl.defines if impl else ():
        text = f"#define {define.removeprefix('-D').replace('=', ' ', 1)}\n{text}"
    return f'{_SPDX}#include "{_name(ARCHITECTURE)}"\n#if {condition}\n{text}#endif\n'


def _set_specific(includes: Includes) -> set[Path]:
    """The files outside common/ and include/, and all that lead to one. Each set needs a copy."""
    common = (ROOT / "common", PUBLIC)
    own = {path for path in includes if not any(map(path.is_relative_to, common))}
    while more := {p for p in includes.keys() - own if own.intersection(includes[p].values())}:
        own |= more
    return own


def _compiled(conditions: Mapping[Path, str], impl: Implementation | None = None) -> Files:
    """Sources, each under its condition, and their headers. Without `impl`, they are shared."""
    includes = follow_includes(conditions, impl.includes if impl else manifest.shared_includes())
    owner, own = impl.unit if impl else "", _set_specific(includes)
    headers = {header for found in includes.values() for header in found.values()}
    names = {header: _name(header, owner if header in own else "") for header in headers}
    for header, name in names.items():
        yield name, flattened(header, includes, names)
    for source, condition in conditions.items():
        text = _guarded(source, flattened(source, includes, names), condition, impl)
        yield _name(source, owner, compiled=True), text


def _code(chosen: Sequence[Sequence[Implementation]]) -> Files:
    """The conditions are those of cmake/sources.cmake."""
    users: dict[Path, list[Implementation]] = {}
    for impls in chosen:
        for place, impl in enumerate(impls):
            impl.require_all_used()
            is_first = f"{_runs([impl])} && !({_runs(impls[:place])})"
            if impl.is_kem:
                conditions = dict.fromkeys(impl.sources, _runs([impl])) | {PLAIN_NAMES: is_first}
            else:
                conditions = dict.fromkeys(impl.sources, is_first)
            yield from _compiled(conditions, impl)
            for source in impl.shared_sources:
                users.setdefault(source, []).append(impl)
    always = dict.fromkeys(manifest.library_sources(), "1")
    yield from _compiled({source: _runs(impls) for source, impls in users.items()} | always)


def _ref_notice(chosen: Sequence[Sequence[Implementation]]) -> str:
    """One line for the sets whose Thumb code is here, yet cannot run on this Cortex-M."""
    text = ""
    for lacking, usable in (("dsp", ()), ("fpu", ("dsp",))):
        names = " ".join(
            impls[0].scheme.name
            for impls in chosen
            if (needs := {impl.needs for impl in impls}) & {"dsp", "fpu"}
            and "int32" in needs
            and needs.isdisjoint(usable)
        )
        if names:
            said = f'"ntru-m4: only the slow ref is built for {names} (" NTRU_M4_SHORTFALL ")"'
            text += f"#elif !defined(NTRU_M4_HAS_{lacking})\n#pragma message({said})\n"
    return f"#ifndef NTRU_M4_SHORTFALL\n{text}#endif\n"


def _checks(chosen: Sequence[Sequence[Implementation]]) -> str:
    """A source that says why code is missing. A CPU with a short int need not run the KEMs."""
    text = f'{_SPDX}#include "{_name(ARCHITECTURE)}"\n{_NOTICE}{_ref_notice(chosen)}'
    for impls in chosen:
        expected = "defined(NTRU_M4_HAS_int32) && " if impls[0].is_kem else ""
        units = " or ".join(impl.unit for impl in impls)
        text += f"#if {expected}!({_runs(impls)})\n"
        text += f'#error "this CPU, with these flags, cannot run {units}: bundle ref too"\n#endif\n'
    return text


def files(chosen: Sequence[Sequence[Implementation]]) -> dict[str, str]:
    texts = {
        _name(ARCHITECTURE): ARCHITECTURE.read_text("utf-8"),
        f"{PREFIX}_checks.c": _checks(chosen),
        f"{PREFIX}_license.txt": (ROOT / "LICENSE").read_text("utf-8"),
    }
    for name, text in _code(chosen):
        if texts.setdefault(name, text) != text:
            raise HarnessError(f"two files would be named {name}")
    # NTRU_M4_FOR_EACH_SET, and with it ntru_m4_kems, keeps only the sets that are here.
    kept = {impls[0].scheme.name for impls in chosen}
    header = f"{PREFIX}_sets.h"
    texts[header] = re.sub(r" \\\n +X\((\w+)\)", lambda m: m[0] * (m[1] in kept), texts[header])
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("destination", type=Path)
    parser.add_argument("--sets", nargs="*", default=[])
    parser.add_argument("--implementations", nargs="*", default=[])
    options = parser.parse_args()
    try:
        destination = destination_of(options.destination)
        chosen = choose(options.sets, options.implementations)
        sealed.update(destination, files(chosen), PREFIX)
    except (HarnessError, OSError) as error:
        sys.exit(f"error: {error}")
    print(f"{destination} holds {', '.join(impl.unit for impls in chosen for impl in impls)}.")
    print("Compile its .c and .S files, add it to the include path, and include ntru_m4.h.")


if __name__ == "__main__":
    main()
