# SPDX-License-Identifier: MIT
"""Loads, stores and registers for straight-line code whose operations are already in order.

On the Cortex-M4 every load and store costs one cycle, and a run of loads costs one more unless a
store follows it. So a spare register can save a cycle in two ways: by keeping a value until its
next use, or by bringing a load and a store together. Either takes the register for an interval,
and intervals are granted in the order in which they end, as in Belady's rule.

Step t is: some loads, some stores, then operation t. The last step has no operation.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

REGISTERS = (*(f"r{i}" for i in range(1, 13)), "lr")  # r0 points to the state
ATTEMPTS = 1000  # at naming the registers
SHORT_LIFE = 32  # a temporary that dies within so many steps gets its register first
REACH = 12  # how many steps a load may move up
WAIT = 4  # how many steps a store may wait for company


class Area(Enum):
    """Where a value lives when it is in no register."""

    OLD_STATE = auto()
    NEW_STATE = auto()
    CONSTANT = auto()
    SCRATCH = auto()


@dataclass(frozen=True, eq=False)
class Value:
    """A word that is assigned once. Its true value is the register's, rotated left by `turn`."""

    name: str
    turn: int
    area: Area = Area.SCRATCH


@dataclass(frozen=True)
class Operation:
    """result = left `mnemonic` (right rotated right by `rotation`)."""

    mnemonic: str
    result: Value
    left: Value
    right: Value
    rotation: int


@dataclass
class Block:
    """`entry` comes in registers and `exit` leaves in them; `saved` must reach memory."""

    operations: list[Operation] = field(default_factory=list)
    entry: list[Value] = field(default_factory=list)
    exit: list[Value] = field(default_factory=list)
    saved: list[Value] = field(default_factory=list)


class Schedule:
    """For each step of a block: what is loaded, what is stored, and what is in a register."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self._reads = [[op.left, op.right] for op in block.operations] + [block.exit]
        self._born = {op.result: t + 1 for t, op in enumerate(block.operations)}
        self._born.update(dict.fromkeys(block.entry, 0))
        self.loads: list[list[Value]] = [[] for _ in self._reads]
        self.stores: list[list[Value]] = [[] for _ in self._reads]
        self.live = [set(values) for values in self._reads]
        for value, step in self._born.items():
            self.live[step].add(value)

        self._seen = dict(self._born)  # the latest step so far at which a value was in a register
        self._unstored: dict[Value, int] = {}  # stores to be placed, each before the given step
        self._in_memory = set(block.saved)
        self._keep_temporaries()
        for step in range(len(self._reads)):
            self._serve(step)
        self._place_remaining_stores()

    def cycles(self) -> int:
        """The block's cost. A constant takes two loads, and the second may wait for the first."""
        total = len(self.block.operations)
        for loads, stores in zip(self.loads, self.stores, strict=True):
            total += len(loads) + max(len(stores), bool(loads))
            total += sum(1 + (len(loads) == 1) for value in loads if value.area is Area.CONSTANT)
        return total

    def _keep(self, value: Value, first: int, last: int) -> bool:
        """Gives `value` a register from step `first` to step `last`, if one is spare."""
        steps = self.live[first : last + 1]
        if any(len(live) >= len(REGISTERS) and value not in live for live in steps):
            return False
        for live in steps:
            live.add(value)
        return True

    def _keep_temporaries(self) -> None:
        """These save a store as well as a load, so they go ahead of their turn."""
        death = {value: t for t, values in enumerate(self._reads) for value in values}
        life = {value: death[value] - t for value, t in self._born.items() if value in death}
        for value in sorted(life, key=life.__getitem__):
            if life[value] <= SHORT_LIFE:
                self._keep(value, self._born[value], death[value])

    def _serve(self, step: int) -> None:
        """Brings the operands of a step into registers."""
        if step and (result := self.block.operations[step - 1].result) in self._in_memory:
            self._unstored[result] = len(self._reads)
        missing = [
            value
            for value in self._reads[step]
            if value not in self._seen or not self._keep(value, self._seen[value], step)
        ]
        if missing:
            self._load(missing, step)
        self._seen.update(dict.fromkeys(self._reads[step], step))

    def _load(self, values: Sequence[Value], step: int) -> None:
        """Joins an earlier run of loads or meets a store, whichever ties up registers least."""
        earliest = max(step - REACH, *(self._seen.get(value, -1) + 1 for value in values))
        options: list[tuple[int, int, Value | None]] = []
        for at in range(step, earliest - 1, -1):
            spare = len(REGISTERS) - len(self.live[at].union(values))
            if spare < 0:
                break
            price = (step - at) * len(values)
            if self.loads[at]:
                options.append((price, at, None))
                break
            options += [(price + wait, at, store) for wait, store in self._stores_for(at, spare)]
        _, at, store = min(options, key=lambda option: option[0], default=(0, step, None))

        self.loads[at] += values
        for value in values:
            self._keep(value, at, step)
            if value in self._unstored or (value in self._born and value not in self._in_memory):
                self._unstored[value] = min(at, self._unstored.get(value, at))
                self._in_memory.add(value)
        if store:
            self._keep(store, self._last_in_register(store, at), at)
            self._seen[store] = max(self._seen[store], at)
            self.stores[at].append(store)
            del self._unstored[store]

    def _last_in_register(self, value: Value, step: int) -> int:
        return next(t for t in range(step, -1, -1) if value in self.live[t])

    def _stores_for(self, step: int, spare: int) -> Iterable[tuple[int, Value]]:
        """The stores that could wait until `step`, each with the steps that it would wait."""
        for value, deadline in self._unstored.items():
            if step - REACH <= self._born[value] <= step < deadline:
                since = self._last_in_register(value, step)
                between = self.live[since + 1 : step]
                if since == step or (spare and all(len(s) < len(REGISTERS) for s in between)):
                    yield step - since, value

    def _place_remaining_stores(self) -> None:
        for value, deadline in reversed(self._unstored.items()):
            steps = [t for t in range(self._born[value], deadline) if value in self.live[t]]
            last = steps[-1]
            for step in range(last + 1, min(last + WAIT + 1, deadline)):
                if len(self.live[step]) == len(REGISTERS):
                    break
                steps.append(step)
            best = max(steps, key=self._welcome)
            self._keep(value, last, best)
            self.stores[best].append(value)

    def _welcome(self, step: int) -> tuple[bool, int]:
        """A store is free after loads. Failing that, it can fill a word with a narrow access."""
        loads, stores = len(self.loads[step]), len(self.stores[step])
        return loads > 0 and stores == 0, (loads + stores) % 2

    def registers(self, carried: Sequence[str]) -> list[dict[Value, str]]:
        """Names the registers at each step. Entry and exit values take `carried`, in order."""
        for seed in range(ATTEMPTS):
            if steps := self._try_registers(carried, random.Random(seed)):
                return steps
        raise ValueError("the block cannot leave its values in the registers that it found them in")

    def _try_registers(self, carried: Sequence[str], rng: random.Random) -> list[dict[Value, str]]:
        """Works backwards. Gives up if the only free registers are promised to entry values."""
        promised = dict(zip(self.block.entry, carried, strict=False))
        free_from = dict.fromkeys(REGISTERS, 0)
        for value, register in promised.items():
            free_from[register] = next(t for t, live in enumerate(self.live) if value not in live)

        steps = []
        held = dict(zip(self.block.exit, carried, strict=True))
        for step, live in reversed(list(enumerate(self.live))):
            held = {value: register for value, register in held.items() if value in live}
            for value in sorted(live - held.keys(), key=lambda v: (v.name, v.area.name)):
                start = next((t for t in range(step, 0, -1) if value not in self.live[t - 1]), 0)
                fitting = [register for register in REGISTERS if free_from[register] <= start]
                if start == 0 and value in promised:
                    fitting = [promised[value]]
                free = [register for register in fitting if register not in held.values()]
                if not free:
                    return []
                held[value] = free[int(rng.random() * len(free))]
            steps.append(held)
        return steps[::-1]
