# SPDX-License-Identifier: MIT
"""One way to call a C function with buffers: on the simulator, this machine, AArch64 and AVR.

Each machine is a sim.routines.Routines. `call` takes buffers by position, `invoke` takes them by
name for a family's Function, and `Direct` lets machine code stand in for a firmware."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from harness.families import functions_of
from harness.families.functions import Buffer, Function, Operation, Result, Source
from harness.project import HarnessError
from harness.project.manifest import Implementation
from harness.sim.routines import Block, Routines

UNWRITTEN = b"\xc3"  # fills an output before the call
_GUARD = b"\x5a"


def call(
    machine: Routines,
    symbol: str,
    arguments: Sequence[int | Block],
    random: Source | None = None,
    declassified: Sequence[bytes] = (),
) -> Result:
    """Raises HarnessError if the function writes near its buffers, or to one that is no output."""
    blocks = [each for each in arguments if isinstance(each, Block)]
    guard, shared = _GUARD * machine.guard_bytes, {block.over for block in blocks}
    places: dict[str, int] = {}
    rooms: dict[Block, int] = {}
    with machine.scope(random):
        for block in (block for block in blocks if not block.over):
            rooms[block] = max(len(b.data) for b in blocks if block.name in (b.name, b.over))
            guarded = guard + block.data.ljust(rooms[block], UNWRITTEN) + guard
            places[block.name] = machine.alloc(guarded, block.misalign) + len(guard)
            machine.lend(places[block.name], block)
        places |= {block.name: places[block.over] for block in blocks if block.over}
        words = (places[each.name] if isinstance(each, Block) else each for each in arguments)
        made = machine.call(symbol, *words, declassified=declassified)

    after = {block.name: machine.read(places[block.name], len(block.data)) for block in blocks}
    for block, room in rooms.items():
        address = places[block.name]
        machine.reclaim(address, block)
        if not guard:
            continue
        if {machine.read(at, len(guard)) for at in (address - len(guard), address + room)} != {
            guard
        }:
            raise HarnessError(f"{symbol} wrote outside {block.name}")
        may_change = block.is_output or block.name in shared or declassified
        if not may_change and after[block.name] != block.data:
            raise HarnessError(f"{symbol} changed its input {block.name}")
    sign = 1 << 8 * min(machine.word_bytes, 4) - 1  # of an int
    return Result(
        returned=(made.value + sign) % (2 * sign) - sign,
        outputs={block.name: after[block.name] for block in blocks if block.is_output},
        cycles=made.cycles,
        stack=made.stack,
        profile=made.profile,
        call=made,
        cycles_168=made.cycles_168,
    )


def invoke(
    machine: Routines,
    function: Function,
    values: Mapping[str, bytes],
    random: Source | None = None,
    declassified: Sequence[bytes] = (),
    misalign: Mapping[str, int] | None = None,
    overlap: bool = False,
) -> Result:
    """On those of `values` that it takes. With `overlap`, buffers share memory where they may."""
    over = dict([function.overlap] if overlap and function.overlap else [])

    def block(buffer: Buffer) -> Block:
        name, is_input = buffer.name, buffer in function.inputs
        data = values[name] if is_input else UNWRITTEN * buffer.size
        secret_bytes = max(len(data) - buffer.public, 0) if buffer.secret else 0
        offset = (misalign or {}).get(name, 0)
        is_output = buffer in function.outputs
        return Block(name, data, is_input, is_output, secret_bytes, offset, over.get(name))

    terms: dict[str | int, int | Block] = {b.name: block(b) for b in function.arguments}
    terms |= {f"len({buffer.name})": len(values[buffer.name]) for buffer in function.inputs}
    terms |= {f"&{name}": machine.address(name) for name in function.globals}
    arguments = [each if isinstance(each, int) else terms[each] for each in function.parameters]
    result = call(machine, function.symbol, arguments, random, declassified)
    if function.finds:
        found = {0: 0, machine.address(function.finds): 1}.get(result.call.value, -1)
        return replace(result, returned=found)
    return replace(result, returned=0) if function.is_void else result


class Direct:
    """An implementation's functions on a machine, as the checks find them behind a firmware."""

    def __init__(self, machine: Routines, impl: Implementation) -> None:
        self.machine, self.impl = machine, impl
        self.functions = {f.name: f for f in functions_of(impl, machine.word_bytes, internal=True)}
        self.operations = {
            name: Operation(index, *({b.name: b.size for b in bs} for bs in (f.outputs, f.inputs)))
            for index, (name, f) in enumerate(self.functions.items())
        }

    def call(
        self,
        name: str,
        inputs: Mapping[str, bytes],
        random: Source | None = None,
        misalignment: int = 0,
        declassified: Sequence[bytes] = (),
    ) -> Result:
        function = self.functions[name]
        misalign = {b.name: misalignment for b in function.arguments if not b.aligned}
        return invoke(self.machine, function, inputs, random, declassified, misalign)
