# SPDX-License-Identifier: MIT
"""Code for this machine: under Valgrind's memcheck, under the sanitizers, and what it leaves."""

import struct
from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random

from harness.audit import Finding, compare
from harness.audit.shadowed import raise_any
from harness.audit.subject import Check, Subject, shared
from harness.checks import run_checks, usual_checks
from harness.families.functions import Function, Result, Values
from harness.machines import invoke
from harness.machines.checked import SANITIZERS, VALGRIND, Checked, Executable
from harness.project.manifest import Implementation

_RANDOM_FILLS = 8  # for a function whose inputs have headers, and so must get past those


def subject_of(impl: Implementation) -> Subject:
    flags = [*(f"-I{folder}" for folder in impl.includes), *impl.defines, *impl.flags]
    # The driver has an ntru_m4_declassify of its own.
    sources = [path for path in impl.sources + impl.shared_sources if path.name != "declassify.c"]
    return Subject.of(impl, sources, flags, struct.calcsize("N"))


def checks(impl: Implementation) -> dict[str, Check]:
    both: dict[str, Check] = {"Valgrind": memcheck, "sanitizers": sanitizers}
    return both | {"residue": residue} if impl.architecture == "x86_64" else both


@shared
def _plain(subject: Subject, _seed: int) -> Executable:
    """Outside Valgrind its requests do nothing, so two checks share one build."""
    return Executable(subject.inputs, subject.all_roots, ["-DUNDER_VALGRIND", *subject.flags])


def _walk(
    machine: Checked, subject: Subject, seed: int
) -> Iterator[tuple[Function, Values, Result]]:
    """A call that refuses its inputs may have skipped the code that is to be checked."""
    for function, values in subject.walk(seed):
        result = invoke(machine, function, values)
        if result.returned:
            raise Finding(f"{function.name} returns {result.returned} for valid inputs")
        yield function, dict(values), result
        values |= result.outputs


def memcheck(subject: Subject, seed: int) -> None:
    """No branch or address depends on a secret. That leaves one path, so one call covers it."""
    with _plain(subject, seed).started(VALGRIND) as machine:
        public = (f for f in subject.functions if not (f.is_void or f.reveals_result))
        machine.public_results = {function.symbol for function in public}
        for _ in _walk(machine, subject, seed):
            pass


def residue(subject: Subject, seed: int) -> None:
    """Whatever its inputs, a call leaves the same registers and the same stack. For AVX2 code."""
    rng, results = Random(seed), defaultdict[str, list[Result]](list)
    with _plain(subject, seed).started() as machine:
        machine.shows_residue = True
        for turn in range(3):
            for function, inputs, result in _walk(machine, subject, seed + turn):
                results[function.name].append(result)
                if "ct" in inputs and not function.reveals_result:
                    forged = inputs | {"ct": rng.randbytes(len(inputs["ct"]))}
                    results[function.name].append(invoke(machine, function, forged))
    raise_any(text for name, each in results.items() for text in compare.residue(name, each))


def sanitizers(subject: Subject, seed: int) -> None:
    """Whether arithmetic overflows depends on the data, so byte strings are also made hostile: all
    at once, and each alone. Code with no firmware meets its family's wrong lengths here too."""
    noise = Random(seed).randbytes
    program = Executable(subject.inputs, subject.all_roots, [*SANITIZERS, *subject.flags])
    with program.started() as machine:
        for function, inputs, _ in _walk(machine, subject, seed):
            if not inputs or any(buffer.aligned for buffer in function.inputs):
                continue
            fills: list[Callable[[int], bytes]] = [bytes, lambda size: b"\xff" * size]
            fills += [noise] * (_RANDOM_FILLS if any(b.header for b in function.inputs) else 1)
            for fill in fills:
                junk = {b.name: b.junk(inputs[b.name], fill) for b in function.inputs}
                for names in dict.fromkeys([tuple(junk), *zip(junk)]):
                    invoke(machine, function, inputs | {name: junk[name] for name in names})
        if subject.impl and not subject.impl.is_kem:
            run_checks(subject.bench(machine, seed), usual_checks(subject.impl))
