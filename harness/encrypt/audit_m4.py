"""The checks of harness/audit on the Cortex-M4's simulator, for NTRUEncrypt."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness.audit import contract, convention, interrupts
from harness.audit import runner as command
from harness.audit.shadowed import survey
from harness.audit.subject import Check, Subject, shared
from harness.encrypt import audit_paths
from harness.encrypt.audit_functions import functions
from harness.encrypt.audit_paths import Probe
from harness.encrypt.library import Library
from harness.families.ntruencrypt import Set
from harness.sim import Call, Kernels

_SIZE_T = 4
_UNPROMISED = ("overlap", "stack bound")


class _Steered(Kernels):
    forced: Sequence[bytes] = ()
    revealed: Sequence[bytes] = ()

    def call(self, name: str, *args: int, declassified: Sequence[bytes] = ()) -> Call:
        call = super().call(name, *args, declassified=declassified or self.forced)
        self.revealed = call.declassified
        return call


def subject(params: Set, inputs: Sequence[Path], flags: Sequence[str]) -> Subject:
    return Subject(functions(params, _SIZE_T), inputs, flags)


def _known_answer(params: Set, subject: Subject, seed: int) -> None:
    audit_paths.known_answer(Library(subject.link()), params, seed)


def _traces(params: Set, subject: Subject, seed: int) -> None:
    machine = _Steered(subject.inputs, subject.roots, subject.flags)
    audit_paths.check_traces(audit_paths.sample(Probe(Library(machine), machine, params), seed))


@shared
def _less_keypair(code: Subject, seed: int) -> Subject:
    keys = {name: data for run in survey(code, seed).walks[0] for name, data in run.inputs.items()}
    return replace(
        code,
        functions=[function for function in code.functions if function.name != "keypair"],
        operand=lambda b, rng: keys[b.name] if b.header else rng.randbytes(b.size),
    )


def _briefly(check: Check, code: Subject, seed: int) -> None:
    check(_less_keypair(code, seed), seed)


def checks(params: Set, brief: bool = False) -> dict[str, Check]:
    """If `brief`, the checks that disturb a call leave out key generation, which is slow."""
    chosen: dict[str, Check] = {"known answer": partial(_known_answer, params)}
    disturbing = convention.CHECKS | interrupts.CHECKS | contract.CHECKS if brief else {}
    for name, check in command.CHECKS.items():
        if name in _UNPROMISED:
            continue
        if name in disturbing:
            chosen[f"{name} (not keypair)"] = partial(_briefly, check)
        else:
            chosen[name] = check
    return chosen | {"traces of extremes": partial(_traces, params)}
