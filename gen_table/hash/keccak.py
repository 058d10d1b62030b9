# SPDX-License-Identifier: MIT
"""The rounds of Keccak-f[1600], as macros for common/hash/thumb/keccak.S.

keccak_round lists the operations of a round, keccak_plan fixes their order, and keccak_schedule
adds loads, stores and registers, which this module renames for shorter encodings. It also gives
each word an address, and prints the result.
"""

from collections.abc import Iterator

from gen_table.common.emit import macro, rows
from gen_table.hash.keccak_plan import PLAN
from gen_table.hash.keccak_round import first_sums, one_round, round_constants, turn
from gen_table.hash.keccak_schedule import REGISTERS, Area, Operation, Schedule, Value
from gen_table.hash.narrow import LOW_REGISTERS, Instruction, listing, logical, narrow_logical
from gen_table.hash.registers import Stay, Wish, pin, rename

Names = list[dict[Value, str]]
"""The register of each live value, at each step."""

CARRIERS = REGISTERS[-3::-1]  # take sums from round to round; the loop needs r12 and lr
WORDS = [(x, y, half) for y in range(5) for x in range(5) for half in range(2)]
STATE_OFFSET = {f"a{x}{y}{half}": 4 * i for i, (x, y, half) in enumerate(WORDS)}
NEAR = 128  # a 16-bit load reaches so many bytes from r0. The rest of the state moves to the stack.
FAR = 4 * len(WORDS) - NEAR
NAMES = """\
@ Names:  a = state, c = column parity, d = theta's effect on a column, b = input of chi,
@         t = chi's product, i and k = inputs of iota. Digits: x, y if any, then 1 for odd bits."""


class Frame:
    """The address of every value. The stack has iota's pointer, the far words, and then slots."""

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
        self._offset = {name: 4 + FAR + 4 * i for i, name in enumerate(names)}
        self.size = 4 + FAR + 4 * len(names) | 4  # with the nine saved registers, a multiple of 8

    def displaced(self) -> list[str]:
        """The words of the new state that the first round of a pass leaves in slots."""
        return [name for name in self._offset if name in STATE_OFFSET]

    def address(self, value: Value, second: bool) -> tuple[str, int]:
        """The base register and the offset, in the first or the second round of a pass."""
        at_home = Area.NEW_STATE if second else Area.OLD_STATE
        if value.area is at_home or value.name not in self._offset:
            offset = STATE_OFFSET[value.name]
            return ("r0", offset) if offset < NEAR else ("sp", 4 + offset - NEAR)
        return "sp", self._offset[value.name]


def _access(mnemonic: str, register: str, base: str, offset: int, comment: str) -> Instruction:
    operands = f"{register}, [{base}, #{offset}]"
    narrow = (f"{mnemonic}.n", operands) if register in LOW_REGISTERS else None
    return Instruction((f"{mnemonic}.w", operands), narrow, comment)


def _compute(op: Operation, before: dict[Value, str], after: dict[Value, str]) -> Instruction:
    names = after[op.result], before[op.left], before[op.right]
    if not op.rotation:
        return logical(op.mnemonic, *names, op.result.name)
    operands = f"{', '.join(names)}, ror #{op.rotation}"
    return Instruction((f"{op.mnemonic}.w", operands), None, op.result.name)


def _registers(schedule: Schedule) -> Names:
    """Gives the low registers to what is loaded and stored. The carriers stay."""
    block, wishes = schedule.block, []
    steps: list[dict[Value, Stay]] = []
    for step, held in enumerate(schedule.registers(CARRIERS[: len(block.exit)])):
        before = steps[-1] if steps else {}
        now = {value: before.get(value, Stay(step, step, name)) for value, name in held.items()}
        for stay in now.values():
            stay.last = step + 1
        for value in schedule.loads[step] + schedule.stores[step]:
            wishes.append(Wish((now[value],), lambda name: name in LOW_REGISTERS))
        steps.append(now)
    for op, before, after in zip(block.operations, steps, steps[1:], strict=False):
        if not op.rotation:
            stays = after[op.result], before[op.left], before[op.right]
            wishes.append(narrow_logical(op.mnemonic, *stays))
    for now, values in (steps[0], block.entry), (steps[-1], block.exit):
        wishes += [pin(now[value], now[value].register) for value in values]
    rename(list(dict.fromkeys(s for now in steps for s in now.values())), REGISTERS, wishes)
    return [{value: stay.register for value, stay in now.items()} for now in steps]


def _instructions(
    schedule: Schedule, registers: Names, frame: Frame, second: bool
) -> Iterator[Instruction]:
    for step, held in enumerate(registers):
        constants = [value for value in schedule.loads[step] if value.area is Area.CONSTANT]
        # A constant comes last and its pointer first, so that neither load waits for the other.
        for value in constants:
            yield _access("ldr", held[value], "sp", 0, "")
        for value in schedule.loads[step]:
            if value not in constants:
                yield _access("ldr", held[value], *frame.address(value, second), value.name)
        for value in constants:
            half = int(value.name[-1])
            yield _access("ldr", held[value], held[value], 8 * second + 4 * half, value.name)
        for value in schedule.stores[step]:
            yield _access("str", held[value], *frame.address(value, second), value.name)
        if step < len(schedule.block.operations):
            yield _compute(schedule.block.operations[step], held, registers[step + 1])


def _homecoming(frame: Frame, schedule: Schedule) -> Iterator[Instruction]:
    """Moves the displaced words to where the first round reads them, past the carriers."""
    names, free = frame.displaced(), REGISTERS[: -2 - len(schedule.block.exit)]
    for at in range(0, len(names), len(free)):
        for mnemonic, area in ("ldr", Area.NEW_STATE), ("str", Area.OLD_STATE):
            for register, name in zip(free, names[at:], strict=False):
                place = frame.address(Value(name, 0, area), second=False)
                yield _access(mnemonic, register, *place, name)


def assembly() -> list[str]:
    schedule, sums = Schedule(one_round(PLAN)), Schedule(first_sums(PLAN))
    frame, registers = Frame(schedule), _registers(schedule)
    start = _instructions(sums, _registers(sums), frame, second=False)
    first, second = (_instructions(schedule, registers, frame, which) for which in (False, True))
    constants = [f"{k:#010x}" for pair in round_constants() for k in pair]
    return [
        NAMES,
        f"\n.set KECCAK_FRAME, {frame.size}",
        f".set KECCAK_NEAR, {NEAR}",
        *macro("keccak_first_sums", listing(start)),
        *macro("keccak_first_round", listing(first)),
        *macro("keccak_second_round", listing(second)),
        *macro("keccak_homecoming", listing(_homecoming(frame, schedule))),
        *macro("keccak_constants", (f".word   {some}" for some in rows(constants, 4))),
        *macro("keccak_turns", (f".byte   {some}" for some in rows([turn(*w) for w in WORDS], 10))),
    ]
