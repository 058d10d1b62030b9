# SPDX-License-Identifier: MIT
"""The S-box of AES: as a table, and as the gates of aes_circuit with registers given to them."""

from dataclasses import dataclass

from gen_table.common.emit import braces, macro, rows, table
from gen_table.hash.aes_circuit import GATES
from gen_table.hash.registers import Stay, pin, rename

REGISTERS = [f"r{n}" for n in range(13)] + ["lr"]
FPU_REGISTERS = 9
INPUTS = [f"x{i}" for i in range(8)]
OUTPUTS = [f"y{i}" for i in range(8)]
MNEMONICS = {"^": "eor", "&": "and", "|": "orr", "&~": "bic"}


@dataclass(frozen=True)
class Step:
    mnemonic: str
    operands: tuple[Stay | str, ...]
    comment: str


class Schedule:
    """The gates in their order. When registers run out, the wire needed last waits in the FPU."""

    def __init__(self) -> None:
        self.gates = [line.split() for line in GATES.strip().splitlines()]
        self.steps: list[Step] = []
        self.held = {wire: Stay(-1, -1) for wire in INPUTS}
        self.stays = list(self.held.values())
        self.parked: dict[str, str] = {}
        self.fpu_used = 0
        self.pinned = {self.held[wire]: i for i, wire in enumerate(INPUTS)}

        for at, (result, _, left, operator, right) in enumerate(self.gates):
            sources = self.fetch(left, at), self.fetch(right, at)
            for stay in sources:
                stay.last = len(self.steps)
            self.held = {w: s for w, s in self.held.items() if self.wait(w, at + 1) is not None}
            self.parked = {w: s for w, s in self.parked.items() if self.wait(w, at + 1) is not None}
            self.held.pop(result, None)
            self.parked.pop(result, None)
            operands = (self.admit(result, at + 1), *sources)
            self.steps.append(Step(MNEMONICS[operator], operands, " ".join(self.gates[at])))
        outputs = [self.fetch(wire, len(self.gates)) for wire in OUTPUTS]
        for i, stay in enumerate(outputs):
            stay.last = len(self.steps)
            self.pinned[stay] = i

    def wait(self, wire: str, at: int) -> int | None:
        """How many gates pass before the wire is read, unless it is recomputed first or never."""
        for count, (result, _, left, _, right) in enumerate(self.gates[at:]):
            if wire in (left, right):
                return count
            if wire == result:
                return None
        return len(self.gates) - at if wire in OUTPUTS else None

    def admit(self, wire: str, at: int) -> Stay:
        if len(self.held) == len(REGISTERS):
            self.park(max(self.held, key=lambda other: self.wait(other, at) or 0))
        stay = self.held[wire] = Stay(len(self.steps), len(self.steps))
        self.stays.append(stay)
        return stay

    def park(self, wire: str) -> None:
        stay = self.held.pop(wire)
        if wire not in self.parked:
            place = next(n for n in range(FPU_REGISTERS) if f"s{n}" not in self.parked.values())
            self.fpu_used = max(self.fpu_used, place + 1)
            self.parked[wire] = f"s{place}"
            stay.last = len(self.steps)
            self.steps.append(Step("vmov", (f"s{place}", stay), wire))

    def fetch(self, wire: str, at: int) -> Stay:
        if wire not in self.held:
            stay = self.admit(wire, at)
            self.steps.append(Step("vmov", (stay, self.parked[wire]), wire))
        return self.held[wire]


def allocate(schedule: Schedule) -> None:
    """Takes the first free register, and then renames until the outputs replace the inputs."""
    for stay in schedule.stays:
        taken = {other.register for other in schedule.stays if stay.overlaps(other)}
        stay.register = next(register for register in REGISTERS if register not in taken)
    pins = [pin(stay, REGISTERS[i]) for stay, i in schedule.pinned.items()]
    rename(schedule.stays, REGISTERS, pins)


def assembly() -> list[str]:
    schedule = Schedule()
    allocate(schedule)
    lines = []
    for step in schedule.steps:
        names = [o if isinstance(o, str) else o.register for o in step.operands]
        lines.append(f"{step.mnemonic:<8}{', '.join(names):<20}@ {step.comment}")
    return [
        f"@ The AES S-box without its constant 0x63, on 32 bytes, in {len(lines)} instructions.",
        "@ In, out: r0-r7, with bit i of each byte in ri.",
        f"@ Uses:    r8-r12, lr, s0-s{schedule.fpu_used - 1}. The flags stay.",
        *macro("sbox", lines),
    ]


def lookup_table() -> list[str]:
    """As FIPS 197 defines it: the inverse in GF(256), by powers of x + 1, and an affine map."""
    powers = [1]
    while len(powers) < 255:
        last = powers[-1]
        powers.append(last ^ last << 1 ^ (last >> 7) * 0x11B)
    inverses = [0, *(powers[-powers.index(x)] for x in range(1, 256))]
    spread = (x ^ x << 1 ^ x << 2 ^ x << 3 ^ x << 4 for x in inverses)
    entries = braces(rows([f"{(x ^ x >> 8 ^ 0x63) & 255:#04x}" for x in spread], 16))
    return ["#include <stdint.h>", table("static const uint8_t aes_table[256]", entries)]
