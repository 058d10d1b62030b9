# SPDX-License-Identifier: MIT
"""What ntru_m4.h promises about overlap and a failing generator, at any address."""

import re
from functools import partial
from tempfile import NamedTemporaryFile

from harness.audit import Finding, NotRun
from harness.audit.baseline import baseline, replay
from harness.audit.rig import Rig
from harness.audit.subject import Check, Subject
from harness.sim.image import Image

# Where the code starts, where RAM does, and how far the stack is from its end. Between them they
# move each off a multiple of 16, and change the upper half of its addresses.
_PLACES = ((0x08000004, 0xC0000000, 8), (0x080AFFFC, 0x30000000, 0x10FF8))


def overlap(subject: Subject, seed: int) -> None:
    runs = [(case, outcome) for case, outcome in baseline(subject, seed) if case.function.overlap]
    if not runs:
        raise NotRun("no function allows one")
    replay(runs, "when its buffers overlap", partial(Rig(subject.image).run, overlap=True))


def placement(subject: Subject, seed: int) -> None:
    runs = [(case, outcome) for case, outcome in baseline(subject, seed) if not case.failing_draw]
    for code, ram, stack_gap in _PLACES:
        rig = Rig(_moved(subject, code), ram, stack_gap)
        replay(runs, f"with code at {code:#010x} and RAM at {ram:#010x}", rig.run)


def _moved(subject: Subject, code: int) -> Image:
    """Each table gets no more alignment than it asks for, which a plain link gives by chance."""
    kept = subject.link()[1].partition("\n.rodata ")[2]
    tables = re.findall(r"^ (\.rodata\S*)", kept, re.MULTILINE)
    skewed = " ".join(f". = ALIGN(4) + 1; *({table})" for table in tables)
    with NamedTemporaryFile("w") as script:
        print(
            f"SECTIONS {{ .skewed : {{ {skewed} }} }} INSERT AFTER .text", file=script, flush=True
        )
        return subject.link(f"-Wl,--section-start=.text={code:#x},-T,{script.name}")[0]


def failing_generator(subject: Subject, seed: int) -> None:
    if not any(function.draws for function in subject.functions):
        raise NotRun("no function draws")
    for case, outcome in baseline(subject, seed):
        if case.failing_draw:
            if not outcome.failed:
                raise Finding(f"{case} reports no error")
            if dirty := [name for name, data in outcome.outputs.items() if any(data)]:
                raise Finding(f"{case} does not zero {' and '.join(dirty)}")
        elif not case.function.may_draw(outcome.draws):
            raise Finding(f"{case} draws {outcome.draws} times, not {case.function.draws}")
        elif outcome.draws and outcome.failed:
            raise Finding(f"{case} reports an error though the generator works")


CHECKS: dict[str, Check] = {
    "overlap": overlap,
    "placement": placement,
    "failing generator": failing_generator,
}
