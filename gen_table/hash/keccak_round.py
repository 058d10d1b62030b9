# SPDX-License-Identifier: MIT
"""One round of Keccak-f[1600] (FIPS 202) as 202 operations on 32-bit words, with no rotation.

A lane is two words: half 0 has its even bits and half 1 its odd bits, so rotating a lane rotates
each word and may swap them. No word is ever rotated on its own. It stays turned by a known amount,
which the next operation makes up for in its second operand (Adomnicai, ePrint 2023/773).

Names in the output: a = state, c = column parity, d = theta's effect on a column, b = a word after
theta, rho and pi, t = chi's product. The digits are x, then y if any, then the half.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gen_table.hash.keccak_schedule import Area, Block, Operation, Value

ROUNDS = 24

Column = tuple[int, int]  # x and half
COLUMNS = [(x, half) for x in range(5) for half in range(2)]

# The turn of d[x][half]. Each word inherits its turn from a d, and each d from a word of column
# x - 1. These values come back unchanged after a round, so every round can be the same code.
EFFECT_TURN = ((21, 1), (0, 0), (8, 22), (18, 5), (30, 9))


class Row(NamedTuple):
    """Chi on one half of row y."""

    y: int
    half: int
    order: str  # the x of its five inputs, as they are fetched
    summed: str  # the x of the outputs that join their column's parity at once


@dataclass(frozen=True)
class Plan:
    """The order of a round's work. Any plan gives the right answer; some need fewer loads."""

    effects: tuple[Column, ...]
    rows: tuple[Row, ...]

    def summed(self, column: Column) -> list[int]:
        """The y of the words whose sum a round hands to the next."""
        x, half = column
        ys = [row.y for row in self.rows if row.half == half and str(x) in row.summed]
        return ys if len(ys) > 1 or column in self.carried() else []

    def carried(self) -> list[Column]:
        """The columns whose sums are handed over in registers rather than on the stack."""
        return sorted({(int(x), row.half) for row in self.rows[-2:] for x in row.summed})


def _rho_distances() -> dict[tuple[int, int], int]:
    distances, x, y = {(0, 0): 0}, 1, 0
    for t in range(24):
        distances[x, y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return distances


RHO = _rho_distances()


def source(x: int, y: int, half: int) -> tuple[int, int, int, int]:
    """The word that rho and pi bring to (x, y, half), and how far left they rotate it."""
    from_x, from_y = (x + 3 * y) % 5, x
    distance = RHO[from_x, from_y]
    from_half = (half + distance) % 2
    return from_x, from_y, from_half, (distance + from_half) // 2


def turn(x: int, y: int, half: int) -> int:
    """The turn of a word of the state, between any two rounds."""
    from_x, _, from_half, distance = source(x, y, half)
    return (EFFECT_TURN[from_x][from_half] + distance) % 32


def rotate_right(word: int, distance: int) -> int:
    return (word >> distance | word << (32 - distance)) & 0xFFFFFFFF


def round_constants() -> list[tuple[int, int]]:
    """Iota's constants as two halves, turned like lane (0, 0)."""
    constants, lfsr = [], 1
    for _ in range(ROUNDS):
        halves = [0, 0]
        for j in range(7):
            position, half = divmod(2**j - 1, 2)
            halves[half] |= (lfsr & 1) << position
            lfsr = (lfsr << 1) ^ (lfsr >> 7) * 0x171
        even, odd = (rotate_right(halves[half], turn(0, 0, half)) for half in range(2))
        constants.append((even, odd))
    return constants


class _Builder:
    """Appends the steps of a round to a block."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.block = plan, Block()
        self.old = {
            (x, y, half): Value(f"a{x}{y}{half}", turn(x, y, half), Area.OLD_STATE)
            for x, half in COLUMNS
            for y in range(5)
        }
        self.sums: dict[Column, Value] = {}

    def emit(self, mnemonic: str, result: Value, left: Value, right: Value, more: int = 0) -> Value:
        """Combines `left` with `right` rotated left by `more`, as `left` is turned."""
        rotation = (left.turn - right.turn - more) % 32
        self.block.operations.append(Operation(mnemonic, result, left, right, rotation))
        return result

    def add_to_sum(self, column: Column, word: Value) -> None:
        """A parity takes on the turn that its d needs from whichever word has it."""
        x, half = column
        if column in self.sums:
            left, right = self.sums[column], word
            if word.turn == EFFECT_TURN[(x + 1) % 5][half]:
                left, right = right, left
            word = self.emit("eor", Value(f"c{x}{half}", left.turn), left, right)
        self.sums[column] = word

    def add_old_words(self, column: Column, ys: Sequence[int]) -> None:
        x, half = column
        for y in ys:
            self.add_to_sum(column, self.old[x, y, half])

    def hand_over(self) -> Block:
        self.block.exit = [self.sums.pop(column) for column in self.plan.carried()]
        self.block.saved += self.sums.values()
        return self.block

    def take_over(self) -> None:
        for x, half in COLUMNS:
            if turns := [turn(x, y, half) for y in self.plan.summed((x, half))]:
                needed = EFFECT_TURN[(x + 1) % 5][half]
                self.sums[x, half] = Value(f"c{x}{half}", needed if needed in turns else turns[0])
        self.block.entry = [self.sums[column] for column in self.plan.carried()]

    def theta(self) -> dict[Column, Value]:
        """Completes the parities, and returns d[x] = c[x - 1] ^ (c[x + 1] rotated left by 1)."""
        effects = {}
        lacking = {c: [y for y in range(5) if y not in self.plan.summed(c)] for c in COLUMNS}
        for x, half in self.plan.effects:
            before, after = ((x - 1) % 5, half), ((x + 1) % 5, 1 - half)
            for column in before, after:
                self.add_old_words(column, lacking.pop(column, []))
            effect = Value(f"d{x}{half}", EFFECT_TURN[x][half])
            assert self.sums[before].turn == effect.turn, "EFFECT_TURN does not reproduce itself"
            effects[x, half] = self.emit(
                "eor", effect, self.sums[before], self.sums[after], 1 - half
            )
        self.sums = {}
        return effects

    def chi(self, row: Row, effects: dict[Column, Value]) -> None:
        """Finishes each output as soon as it can be, which keeps a row within five registers."""
        b: dict[int, Value] = {}
        products: dict[int, Value] = {}
        todo = list(map(int, row.order))

        def multiply(x: int) -> None:
            left, right = b[(x + 2) % 5], b[(x + 1) % 5]
            products[x] = self.emit("bic", Value(f"t{x}{row.y}{row.half}", left.turn), left, right)

        for x in map(int, row.order):
            from_x, from_y, from_half, _ = source(x, row.y, row.half)
            word = Value(f"b{x}{row.y}{row.half}", turn(x, row.y, row.half))
            b[x] = self.emit(
                "eor", word, effects[from_x, from_half], self.old[from_x, from_y, from_half]
            )
            ready = [i for i in todo if all((i + k) % 5 in b for k in range(3))]
            for i in sorted(ready, key=lambda i: i not in products):
                if i not in products:
                    multiply(i)
                self.output(i, row, b[i], products[i])
                todo.remove(i)
            if len(b) == 4:  # a product that is the last reader of a word can take its place
                for i in todo:
                    if i not in b and (i + 1) % 5 not in todo:
                        multiply(i)

    def output(self, x: int, row: Row, word: Value, product: Value) -> None:
        """Chi's sum, then iota, then the word's share in the next round's parity."""
        result = Value(f"a{x}{row.y}{row.half}", word.turn, Area.NEW_STATE)
        if (x, row.y) == (0, 0):
            word = self.emit("eor", Value(f"i{row.half}", word.turn), word, product)
            product = Value(f"k{row.half}", word.turn, Area.CONSTANT)
        self.block.saved.append(self.emit("eor", result, word, product))
        if row.y in self.plan.summed((x, row.half)):
            self.add_to_sum((x, row.half), result)


def first_sums(plan: Plan) -> Block:
    """What a round before the first would have handed over."""
    builder = _Builder(plan)
    for column in sorted(COLUMNS, key=lambda column: column in plan.carried()):
        builder.add_old_words(column, plan.summed(column))
    return builder.hand_over()


def one_round(plan: Plan) -> Block:
    builder = _Builder(plan)
    builder.take_over()
    effects = builder.theta()
    for row in plan.rows:
        builder.chi(row, effects)
    return builder.hand_over()
