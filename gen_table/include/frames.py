# SPDX-License-Identifier: MIT
"""The table behind the public stack bounds, from the frames that the default builds measure."""

import os
import re
import shutil
import subprocess
from collections.abc import Collection, Iterator

from gen_table.common.emit import commas
from harness.project import ROOT, build, manifest

PATH = "include/ntru_m4_frames.h"


# The compilers whose frames are recorded, by the CPU of their build. Others get room to spare.
COMPILERS = {
    "cortex-m4": ("arm-none-eabi-gcc", "gcc version 12.2."),
    "host": ("cc", "Target: x86_64-linux.*gcc version 12.2."),
    "aarch64": ("aarch64-linux-gnu-gcc", "gcc version 12.2."),
    "atmega1281": ("avr-gcc", "gcc version 5.4."),
}
CPU_FOR = {"x86_64": "host", "aarch64": "aarch64", "avr": "atmega1281"}  # else the Cortex-M4
OPERATIONS = ("KEYPAIR", "ENC", "DEC")
PORTABLE_ROOM = 512  # Every frame of `ref` is the compiler's, so they grow more at -O0.

# The operation whose bound covers each worker, as its WIPE_AFTER says.
_OPERATION_OF = {
    "KEYPAIR": re.compile("generate|keypair"),
    "ENC": re.compile("encapsulate|encrypt$|draw"),
    "DEC": re.compile(""),
}


def compilers_are_the_recorded_ones() -> bool:
    return all(
        shutil.which(name) and re.search(version, subprocess.getoutput(f"LC_ALL=C {name} -v"), re.S)
        for name, version in COMPILERS.values()
    )


def _measure(cpu: str, units: Collection[str]) -> Iterator[tuple[str, list[int]]]:
    """The scripts' usual build serves, unless the environment would change it."""
    usual = {"TARGET_CC": COMPILERS[cpu][0], "OPT": "$(USUAL_OPT)", "EXTRA_FLAGS": "", "LTO": ""}
    variables = {"CPU": cpu, **(usual if os.environ.keys() & {*usual, "CC", "CROSS"} else {})}
    paths = {unit: build.folder(variables) / unit / "depths.c" for unit in sorted(units)}
    goals = (str(path.relative_to(ROOT)) for path in paths.values())
    build.make("--file=gen_table/include/depths.mk", *build.assignments(variables), *goals)
    for unit, path in paths.items():
        most, room = dict.fromkeys(OPERATIONS, 0), PORTABLE_ROOM if unit.endswith("/ref") else 0
        for worker, size in re.findall(r"_frames_of_(\w+) = (\d+);", path.read_text()):
            if worker.startswith("seeded_"):  # NTRU_M4_STREAM_BYTES allows for these.
                continue
            operation = next(op for op, name in _OPERATION_OF.items() if name.search(worker))
            most[operation] = max(most[operation], int(size) + room)
        yield unit.replace("/", "_"), list(most.values())


def _frames(sets: Collection[str]) -> dict[str, list[int]]:
    """Measures these sets, and any implementation that has no row. Other rows stay as they are."""
    rows = re.findall(r"NTRU_M4_FRAMES_(\w+) (\d+), (\d+), (\d+)", (ROOT / PATH).read_text())
    old = {prefix: list(map(int, sizes)) for prefix, *sizes in rows}
    frames, wanted = {}, {cpu: set[str]() for cpu in COMPILERS}
    for impl in manifest.all_implementations() + manifest.encrypt_implementations():
        owner = impl.scheme.name if impl.is_kem else impl.scheme.family
        prefix = f"{owner}_{impl.name}"
        frames[prefix] = old.get(prefix, [])
        if impl.scheme.name in sets or not frames[prefix]:
            wanted[CPU_FOR.get(impl.needs, "cortex-m4")].add(f"{owner}/{impl.name}")
    return frames | dict(row for cpu in wanted if wanted[cpu] for row in _measure(cpu, wanted[cpu]))


def _bounds(name: str, scheme: manifest.Scheme, rows: Collection[list[int]]) -> list[str]:
    keypair, enc, dec = map(max, zip(*rows, strict=True))
    buffers = ("PUBLICKEYBYTES", "SECRETKEYBYTES", "CIPHERTEXTBYTES", *["BYTES"] * 3)
    held = sum(scheme.sizes[buffer] for buffer in buffers)
    bounds = {
        "KEYPAIR": f"NTRU_M4_DRAWING_STACK({keypair})",
        "ENC": f"NTRU_M4_DRAWING_STACK({enc})",
        "DEC": f"NTRU_M4_STACK({dec})",
        "SELF_TEST": f"NTRU_M4_SELF_TEST_STACK({max(keypair, enc, dec)}, {held})",
    }
    return [f"#define {name.upper()}_{key}_STACKBYTES {bound}" for key, bound in bounds.items()]


def header(sets: Collection[str]) -> Iterator[str]:
    frames = _frames(sets)
    rows = {
        prefix: f"#define NTRU_M4_FRAMES_{prefix} {commas(frames[prefix])}" for prefix in frames
    }
    yield "/* The stack that the default builds' frames take. Include ntru_m4.h instead. */"
    for scheme in manifest.schemes():
        impls = [impl for impl in manifest.all_implementations() if impl.scheme == scheme]
        for impl in impls:
            yield from ("", rows.pop(impl.prefix))
            yield from _bounds(impl.prefix, scheme, [frames[impl.prefix]])
        # A build may choose any implementation that its CPU runs for the plain names.
        hosts = _bounds(scheme.name, scheme, [frames[impl.prefix] for impl in impls])
        chips = _bounds(
            scheme.name, scheme, [frames[i.prefix] for i in impls if not i.architecture]
        )
        either = ["#if NTRU_M4_IS_64_BIT", *hosts, "#else", *chips, "#endif"]
        yield from ("", *(chips if chips == hosts else either))
    yield from ("", *rows.values())
