# SPDX-License-Identifier: MIT
"""Code on simavr, which follows no taint. So these checks compare runs."""

from random import Random

from harness.audit import Finding, compare
from harness.audit.shadowed import raise_any
from harness.audit.subject import Check, Subject, shared
from harness.checks.kem import known_answers
from harness.families.bench import Bench, Groups
from harness.machines import invoke
from harness.machines.avr import Avr, StrictAvr

_OWN_FRAME = 40  # bytes; a public function's own frame holds no secret, and is not wiped


@shared
def _bench(subject: Subject, seed: int) -> Bench:
    return subject.bench(StrictAvr(subject.inputs, subject.all_roots, subject.flags), seed)


@shared
def _extremes(subject: Subject, seed: int) -> Groups:
    return subject.bare.extremes(_bench(subject, seed))


def convention(subject: Subject, seed: int) -> None:
    """The machine checks it in every call."""
    _extremes(subject, seed)


def declassified(subject: Subject, seed: int) -> None:
    functions = {function.name: function for function in subject.functions}
    for title, runs in _extremes(subject, seed).items():
        for run in runs.values():
            raise_any(compare.declassified(functions[title.split()[0]], run.call))


def residue(subject: Subject, seed: int) -> None:
    """The generator also fails at each function's last draw, when the most is on the stack."""
    bench, groups = _bench(subject, seed), dict(_extremes(subject, seed))
    for number, key in enumerate(groups["keypair"].values()):
        for function in (function for function in subject.functions if function.draws):
            inputs = {b.name: bench.rng.randbytes(b.size) for b in function.inputs} | key.outputs
            result = bench.attempt(function.name, inputs, bench.failing_at(function.draws))
            if not result.returned:
                raise Finding(f"{function.name} reports no error when the generator fails")
            groups.setdefault(f"{function.name} without randomness", {})[f"run {number}"] = result
    complaints = [text for each in groups for text in compare.residue(each, groups[each].values())]
    for title, runs in groups.items():
        depth = max(len(run.call.dead_stack.lstrip(b"\0")) for run in runs.values())
        if depth > _OWN_FRAME:
            complaints.insert(0, f"{title} leaves the stack unwiped {depth} bytes down")
    raise_any(complaints)


def interrupts(subject: Subject, seed: int) -> None:
    """Key generation would take minutes, and has no assembly of its own."""
    machine = Avr(subject.inputs, subject.all_roots, subject.flags)
    keys = next(iter(_extremes(subject, seed)["keypair"].values())).outputs
    for function, values in subject.without_keypair(keys).walk(seed):
        outputs = []
        for machine.interrupted in (False, True):
            outputs.append(invoke(machine, function, values, Random(seed).randbytes).outputs)
        if outputs[0] != outputs[1]:
            raise Finding(f"{function.name} gives another result when interrupts write below sp")
        values |= outputs[0]


def kernel_traces(subject: Subject, seed: int) -> None:
    compare.check_traces(subject.bare.kernel_extremes(_bench(subject, seed)))


CHECKS: dict[str, Check] = {
    "known answer": lambda subject, seed: known_answers(_bench(subject, seed)),
    "calling convention": convention,
    "declassified": declassified,
    "convolution's trace": kernel_traces,
    "traces": lambda subject, seed: compare.check_traces(_extremes(subject, seed)),
    "residue": residue,
    "interrupts (not keypair)": interrupts,
}
