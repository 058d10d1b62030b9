"""Code for this machine: under Valgrind's memcheck, under the sanitizers, and what it leaves."""

import os
import shlex
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import starmap
from pathlib import Path
from random import Random
from subprocess import Popen
from tempfile import TemporaryDirectory

from harness.audit import Finding
from harness.audit.subject import Subject, Values
from harness.families import family_of
from harness.families.functions import Buffer, Function
from harness.project import HarnessError
from harness.project.manifest import Implementation, shared_includes
from harness.project.process import running
from harness.sim.error import SimError, run_compiler

SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")

_DRIVER = [Path(__file__).with_name(name) for name in ("host_driver.c", "host_residue.c")]
# The parts of host_residue.c's `residue`, and their sizes.
_RESIDUE = {f"ymm{number}": 32 for number in range(16)}
_RESIDUE |= dict.fromkeys(("rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11"), 8)
_RESIDUE |= {"the stack": 1 << 18}
_REQUEST_BYTES = 84  # the size of the driver's `request`
_RETURNED = struct.Struct("=i")
_REPORT_LINES = 12
_VALGRIND = ("valgrind", "--quiet", "--error-exitcode=1", "--exit-on-first-error=yes")
_DISPATCH = """\
#include "ntru_m4.h"
#define IS_VOID(call) __builtin_types_compatible_p(__typeof__(call), void)
#define VALUE(call) __builtin_choose_expr(IS_VOID(call), (call, 0), call)
int32_t dispatch(uint32_t function, void *const *arguments) {
    switch (function) {
%s
    }
    return 0;
}
"""


class Program:
    """A subject's functions, in a process of their own."""

    def __init__(self, subject: Subject, process: Popen[bytes], log: Path) -> None:
        self._functions, self._process, self._log = subject.functions, process, log

    def call(
        self, function: Function, inputs: Values, residue: Values | None = None
    ) -> tuple[int, Values]:
        """What it returns, and its outputs. Raises a Finding if the process ends instead.
        Fills `residue`, if given, with the registers and the stack that the call left."""
        to, source = self._process.stdin, self._process.stdout
        assert to and source
        with suppress(BrokenPipeError):
            to.write(self._request(function, residue is not None))
            to.write(b"".join(inputs[buffer.name] for buffer in function.inputs))
            to.flush()
        if residue is not None:
            residue.update({part: source.read(size) for part, size in _RESIDUE.items()})
        if not (returned := source.read(_RETURNED.size)):
            status = self._process.wait()
            report = self._log.read_text(errors="replace").splitlines()[:_REPORT_LINES]
            raise Finding("\n".join([f"{function.name} ended with status {status}:", *report]))
        outputs = {buffer.name: source.read(buffer.size) for buffer in function.outputs}
        return _RETURNED.unpack(returned)[0], outputs

    def _request(self, function: Function, shows_residue: bool) -> bytes:
        words = [self._functions.index(function), function.reveals_result, shows_residue]
        words += [len(function.outputs), len(function.arguments)]
        for buffer in function.arguments:
            words += [buffer.size, (buffer.size - buffer.header) * buffer.secret]
        return struct.pack(f"={len(words)}I", *words).ljust(_REQUEST_BYTES, b"\0")


def subject_of(impl: Implementation) -> Subject:
    family = family_of(impl.scheme)

    def operand(buffer: Buffer, rng: Random) -> bytes:
        return family.operand(impl.scheme, buffer.name, buffer.size, rng)

    flags = [f"-I{folder}" for folder in impl.includes] + impl.flags
    # The driver has an ntru_m4_declassify of its own.
    sources = [path for path in impl.sources + impl.shared_sources if path.name != "declassify.c"]
    return Subject(family.functions(impl), sources, flags, operand)


@contextmanager
def started(
    subject: Subject, flags: Sequence[str] = (), under: Sequence[str] = ()
) -> Iterator[Program]:
    with (
        TemporaryDirectory() as folder,
        launched(subject, compiled(subject, flags, Path(folder)), under) as program,
    ):
        yield program


@contextmanager
def launched(subject: Subject, program: Path, under: Sequence[str] = ()) -> Iterator[Program]:
    log = program.with_suffix(".log")
    with log.open("w") as file, running([*under, program], stderr=file.fileno()) as process:
        yield Program(subject, process, log)


def compiled(subject: Subject, flags: Sequence[str], folder: Path) -> Path:
    """With CC, OPT and LTO as Make takes them."""
    program, dispatch = folder / "program", folder / "dispatch.c"
    dispatch.write_text(_DISPATCH % "\n".join(starmap(_case, enumerate(subject.functions))))
    try:
        run_compiler(
            "build for this machine",
            *shlex.split(os.environ.get("CC") or "cc"),
            *shlex.split(os.environ.get("OPT") or "-O2"),
            *(["-flto"] if os.environ.get("LTO") else []),
            "-Wl,-z,now",  # a lazy binding would save the registers far down the stack
            *("-std=c99", "-gdwarf-4", "-g1"),  # Valgrind 3.19 cannot read Clang's DWARF 5
            *(*flags, *subject.flags, *(f"-I{folder}" for folder in shared_includes())),
            *(*_DRIVER, dispatch, *subject.inputs),
            f"-o{program}",
        )
    except SimError as error:
        raise HarnessError(str(error)) from None
    return program


def _case(index: int, function: Function) -> str:
    buffers = {buffer.name: f"arguments[{i}]" for i, buffer in enumerate(function.arguments)}
    arguments = ", ".join(buffers.get(each, each) for each in map(str, function.parameters))
    return f"    case {index}: return VALUE({function.symbol}({arguments}));"


def _walk(program: Program, subject: Subject, seed: int) -> None:
    """A call that refuses its inputs may have skipped the code that is to be checked."""
    for function, values in subject.walk(seed):
        status, outputs = program.call(function, values)
        if status:
            raise Finding(f"{function.name} returns {status} for valid inputs")
        values |= outputs


@contextmanager
def _plain(subject: Subject, under: Sequence[str] = ()) -> Iterator[Program]:
    """Outside Valgrind its requests do nothing, so two checks share one build."""
    if _plain not in subject.memory:
        folder = TemporaryDirectory()  # which goes when the subject does
        subject.memory[_plain] = folder, compiled(subject, ["-DUNDER_VALGRIND"], Path(folder.name))
    with launched(subject, subject.memory[_plain][1], under) as program:
        yield program


def memcheck(subject: Subject, seed: int) -> None:
    """No branch or address depends on a secret. That leaves one path, so one call covers it."""
    with _plain(subject, _VALGRIND) as program:
        _walk(program, subject, seed)


def residue(subject: Subject, seed: int) -> None:
    """Whatever its inputs, a call leaves the same registers and the same stack. For AVX2 code."""
    rng, first = Random(seed), dict[Function, Values]()

    def call(function: Function, inputs: Values) -> Values:
        left = Values()
        outputs = program.call(function, inputs, left)[1]
        expected = first.setdefault(function, left)
        if parts := [part for part in left if left[part] != expected[part]]:
            where = ", ".join(_place(part, left[part], expected[part]) for part in parts)
            raise Finding(f"{function.name} leaves data in {where}")
        return outputs

    with _plain(subject) as program:
        for turn in range(3):
            for function, values in subject.walk(seed + turn):
                values |= call(function, values)
                if "ct" in (b.name for b in function.inputs) and not function.reveals_result:
                    call(function, values | {"ct": rng.randbytes(len(values["ct"]))})


def _place(part: str, one: bytes, other: bytes) -> str:
    if part != "the stack":
        return part
    depths = [len(one) - at for at in range(len(one)) if one[at] != other[at]]
    return f"the stack, {depths[-1]} to {depths[0]} bytes down"


def sanitizers(subject: Subject, seed: int) -> None:
    """Whether arithmetic overflows depends on the data, so byte strings are also made hostile."""
    rng = Random(seed)
    with started(subject, SANITIZERS) as program:
        _walk(program, subject, seed)
        for fill in (bytes, lambda size: b"\xff" * size, rng.randbytes):
            for function in subject.functions:
                if function.inputs and not any(buffer.aligned for buffer in function.inputs):
                    program.call(function, {b.name: fill(b.size) for b in function.inputs})


def check(impl: Implementation, seed: int) -> list[str]:
    """Returns the names of the checks, or raises a Finding."""
    checks = {"Valgrind": memcheck, "sanitizers": sanitizers}
    if impl.architecture == "x86_64":
        checks["residue"] = residue
    subject = subject_of(impl)
    for name, run in checks.items():
        try:
            run(subject, seed)
        except Finding as finding:
            raise Finding(f"{name}: {finding}") from None
    return list(checks)
