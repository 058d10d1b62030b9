# SPDX-License-Identifier: MIT
"""The rounds of Keccak-f[1600], as macros for common/hash/thumb/keccak.S.

keccak_round lists the operations of a round, keccak_plan fixes their order, and keccak_schedule
adds loads, stores and registers. This module gives each word an address and prints the result.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gen_table.common.emit import macro, rows
from gen_table.hash.keccak_plan import PLAN
from gen_table.hash.keccak_round import first_sums, one_round, round_constants, turn
from gen_table.hash.keccak_schedule import (
    LOW_REGISTERS,
    REGISTERS,
    Area,
    Operation,
    Schedule,
    Value,
)

CARRIERS = REGISTERS[-3::-1]  # take sums from round to round; the loop needs r12 and lr
WORDS = [(x, y, half) for y in range(5) for x in range(5) for half in range(2)]
STATE_OFFSET = {f"a{x}{y}{half}": 4 * i for i, (x, y, half) in enumerate(WORDS)}
NAMES = """\
@ Names:  a = state, c = column parity, d = theta's effect on a column, b = input of chi,
@         t = chi's product, i and k = inputs of iota. Digits: x, y if any, then 1 for odd bits."""


class Instruction(NamedTuple):
    mnemonic: str
    operands: str
    comment: str
    may_be_narrow: bool = False


class Frame:
    """The stack slots of a round, and with them the address of every value."""

    def __init__(self, schedule: Schedule) -> None:
        last_load = {
            value.name: step
            for step, loads in enumerate(schedule.loads)
            for value in loads
            if value.area is Area.OLD_STATE
        }
        names = dict.fromkeys(
            value.name
            for step, stores in enumerate(schedule.stores)
            for value in stores
            if value.area is Area.SCRATCH or step < last_load[value.name]
        )
        self._offset = {name: 4 + 4 * i for i, name in enumerate(names)}
        self.size = 4 + 4 * len(names) | 4  # with the nine saved registers, a multiple of 8

    def address(self, value: Value, second: bool) -> tuple[str, int]:
        """The base register and the offset, in the first or the second round of a pass."""
        at_home = Area.NEW_STATE if second else Area.OLD_STATE
        if value.area is at_home or value.name not in self._offset:
            return "r0", STATE_OFFSET[value.name]
        return "sp", self._offset[value.name]


def _access(mnemonic: str, register: str, base: str, offset: int, comment: str) -> Instruction:
    near = base == "sp" or (base in LOW_REGISTERS and offset < 128)
    operands = f"{register}, [{base}, #{offset}]"
    return Instruction(mnemonic, operands, comment, near and register in LOW_REGISTERS)


def _compute(op: Operation, before: dict[Value, str], after: dict[Value, str]) -> Instruction:
    operands = f"{after[op.result]}, {before[op.left]}, {before[op.right]}"
    if op.rotation:
        operands += f", ror #{op.rotation}"
    return Instruction(op.mnemonic, operands, op.result.name)


def _instructions(schedule: Schedule, frame: Frame, second: bool) -> Iterator[Instruction]:
    registers = schedule.registers(CARRIERS[: len(schedule.block.exit)])
    for step, held in enumerate(registers):
        constants = [value for value in schedule.loads[step] if value.area is Area.CONSTANT]
        loads = [
            _access("ldr", held[value], *frame.address(value, second), value.name)
            for value in schedule.loads[step]
            if value not in constants
        ]
        # A constant comes last and its pointer first, so that neither load waits for the other.
        for value in constants:
            yield _access("ldr", held[value], "sp", 0, "")
        yield from sorted(loads, key=lambda load: load.may_be_narrow)
        for value in constants:
            half = int(value.name[-1])
            yield _access("ldr", held[value], held[value], 8 * second + 4 * half, value.name)
        for value in schedule.stores[step]:
            yield _access("str", held[value], *frame.address(value, second), value.name)
        if step < len(schedule.block.operations):
            yield _compute(schedule.block.operations[step], held, registers[step + 1])


def _listing(instructions: Iterable[Instruction]) -> list[str]:
    """Uses 16-bit encodings only in adjacent pairs, so that no wide one straddles a word."""
    code = list(instructions)
    widths = ["w"] * len(code)
    for i in range(1, len(code)):
        if code[i - 1].may_be_narrow and code[i].may_be_narrow and widths[i - 1] == "w":
            widths[i - 1] = widths[i] = "n"
    return [
        f"{mnemonic}.{width}   {operands:<24}@ {comment}".rstrip("@ ")
        for (mnemonic, operands, comment, _), width in zip(code, widths, strict=True)
    ]


def assembly() -> list[str]:
    schedule, sums = Schedule(one_round(PLAN)), Schedule(first_sums(PLAN))
    frame = Frame(schedule)
    constants = [f"{k:#010x}" for pair in round_constants() for k in pair]
    return [
        NAMES,
        f"\n.set KECCAK_FRAME, {frame.size}",
        *macro("keccak_first_sums", _listing(_instructions(sums, frame, second=False))),
        *macro("keccak_first_round", _listing(_instructions(schedule, frame, second=False))),
        *macro("keccak_second_round", _listing(_instructions(schedule, frame, second=True))),
        *macro("keccak_constants", (f".word   {some}" for some in rows(constants, 4))),
        *macro("keccak_turns", (f".byte   {some}" for some in rows([turn(*w) for w in WORDS], 10))),
    ]
