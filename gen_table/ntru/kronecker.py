# SPDX-License-Identifier: MIT
"""The constants of common/arith/thumb/kronecker.inc, and its bounds for all inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gen_table.common.bounds import fit, require
from gen_table.common.emit import word_table

Signs = Sequence[int]

# Leaf (f, g) multiplies the form LEFT[f] x THREE[g] of a by the form RIGHT[f] x THREE[g] of t.
# The first factor gives coefficient i a sign by i mod 4, and the second one by i mod 3.
LEFT = (1, 1, -1, -1), (1, 0, -1, 0), (0, 1, 0, -1), (1, 1, 1, 1), (1, -1, 1, -1)
RIGHT = (1, 0, -1, 0), (1, -1, -1, 1), (1, 1, -1, -1), (1, 1, 1, 1), (1, -1, 1, -1)
THREE = (1, 1, 1), (1, -1, 0), (0, 1, -1), (1, 0, -1)

DIGIT = 1 << 12
HALF_DIGIT = 1 << 6  # of a symmetric product of ternaries
SHORT_LIMIT = (1 << 25) - (1 << 17)  # of n times the largest coefficients of a short product
LIFT_BITS = 30  # Each component of a product gains 2^LIFT_BITS (2^n - 1).
BORROW = 2  # The kernel takes this from the low word of forms 1 and 2 of a ternary operand.
WIDE_ROWS, NARROW_ROWS, FPU_WORDS = 6, 4, 26


def signs(four: Signs, three: Signs) -> list[int]:
    return [four[r % 4] * three[r % 3] for r in range(12)]


@dataclass(frozen=True)
class Form:
    """The sum of signs[i mod 12] x[i] 2^i, plus the same form of zero(w) (2^n - w^7)."""

    signs: Signs
    zero: Signs

    @property
    def top(self) -> int:
        return sum(s * z for s, z in zip(self.signs, self.zero, strict=True))

    @property
    def low(self) -> int:
        return -sum(s * self.zero[r - 7] for r, s in enumerate(self.signs))

    def largest(self, n: int, ends: tuple[int, int], words: int) -> int:
        """Refuses a form that could be negative, or outgrow its words."""
        offset = (self.top << n) + self.low
        least, most = (
            offset + sum(pick(self.signs[i % 12] * x for x in ends) << i for i in range(n))
            for pick in (min, max)
        )
        require(least >= 0, "a form can be negative")
        require(most < 1 << 32 * words, "a form can outgrow its words")
        return most


def packed_zero(q: int) -> list[int]:
    return [q * z for z in signs((2, 1, 0, 0), (2, 1, 0))]


def packed_forms(q: int, side: Sequence[Signs] = LEFT) -> list[list[Form]]:
    return [[Form(signs(four, three), packed_zero(q)) for three in THREE] for four in side]


def ternary_forms(side: Sequence[Signs]) -> list[list[Form]]:
    """The first three rows serve one factor of w^4 - 1, and so must share their zero."""
    zeros = [(1, int(side == LEFT and f < 3), 0, 0) for f in range(5)]
    return [
        [Form(signs(four, three), signs(zero, (2, 0, -1))) for three in THREE]
        for four, zero in zip(side, zeros, strict=True)
    ]


@dataclass(frozen=True)
class Plan:
    n: int
    log_q: int

    @property
    def words(self) -> int:
        """Of a ternary form, and of the low part of a product."""
        return self.n // 32 + 1

    @property
    def packed_words(self) -> int:
        return (self.n + self.log_q) // 32 + 1

    @property
    def short(self) -> int:
        """The coefficients of a short operand are below this."""
        return 1 << self.log_q - 6

    @property
    def short_words(self) -> int:
        return self.packed_words if max(self._largest_short) >> 32 * self.words else self.words

    @property
    def strips(self) -> tuple[int, int, int]:
        """Counts the wide strips, the narrow ones, and the rows of a narrow one."""
        if self.words > FPU_WORDS:
            return 0, -(-self.packed_words // NARROW_ROWS), NARROW_ROWS
        wide, rest = divmod(self.packed_words, WIDE_ROWS)
        if rest > NARROW_ROWS:
            return wide + 1, 0, 0
        return (wide, 1, max(rest, NARROW_ROWS - 1)) if rest else (wide, 0, 0)

    def check(self) -> None:
        n, q = self.n, 1 << self.log_q
        require(n % 24 == 5, "n must be 5 mod 24")
        fit((q - 1) * n // (DIGIT - 1) + 3, DIGIT // 2, "a carry between digits")
        fit(n + 1, DIGIT // 2, "a coefficient of a product of ternaries")
        fit(n // (HALF_DIGIT - 1) + 3, HALF_DIGIT // 2, "a carry of a symmetric product")
        # The mean is found to within 3 (DIGIT - 1).
        fit(SHORT_LIMIT // 4 // (DIGIT - 1) + 6, DIGIT // 2, "a carry of a short product")
        fit(n * q, 1 << 24, "a sum of coefficients")
        packed = self._largest(packed_forms(q), (0, q - 1), self.packed_words)
        ternary = self._largest(ternary_forms(RIGHT), (-1, 1), self.words)
        self._check_product(packed, ternary)
        self._check_product(self._largest(ternary_forms(LEFT), (-1, 1), self.words), ternary)
        self._largest(packed_forms(q, RIGHT), (0, self.short - 1), self.packed_words)
        self._check_product(packed, self._largest_short)

    def _largest(self, forms: list[list[Form]], ends: tuple[int, int], words: int) -> list[int]:
        return [form.largest(self.n, ends, words) for row in forms for form in row]

    @property
    def _largest_short(self) -> list[int]:
        forms = packed_forms(self.short, RIGHT)
        return self._largest(forms, (0, self.short - 1), self.packed_words)

    def _check_product(self, left: list[int], right: list[int]) -> None:
        n, leaves = self.n, sum(a * b for a, b in zip(left, right, strict=True))
        # No leaf has a weight above 1 in a convolution of length 3, or above 2 in a component.
        require(leaves < 1 << 32 * (self.packed_words + self.words) - 1, "a sum can overflow")
        swing = (4 << 32 * self.words) + (2 * leaves >> n) + (1 << 64)
        require(swing < ((1 << n) - 1) << LIFT_BITS, "a component can be negative")
        require(swing + (1 << n + LIFT_BITS) < 1 << 32 * self.words + 32, "a component is too long")

    def components(self) -> Iterator[tuple[str, list[int]]]:
        """The zero is lowered until no carry is negative; KRON_RAISE makes up for that."""
        zero = packed_zero(1 << self.log_q)
        zero = [z - max(zero) for z in zero]
        for r in range(12):
            top = zero[r] << self.n >> 32 * (self.packed_words - 1)
            yield f"w^{r}", [4 * (r % 4) + r % 3, -zero[r - 7], top]

    def ternary_rows(self, side: Sequence[Signs]) -> Iterator[tuple[str, list[int]]]:
        for four, forms in zip(side, ternary_forms(side), strict=True):
            keep = sum((four[i % 4] != 0) << i for i in range(32))
            flip = sum((four[i % 4] < 0) << i for i in range(32))
            carries = [1 + form.low + BORROW * (g > 0) for g, form in enumerate(forms[:3])]
            require(min(carries) >= 0, "a first carry is negative")
            yield str(four), [keep, flip, *carries, *(form.top << self.n % 32 for form in forms)]

    def short_rows(self) -> Iterator[tuple[str, list[int]]]:
        """What turns the zero of a packed operand into that of a short one, form by form."""
        changes = packed_forms(self.short - (1 << self.log_q), RIGHT)
        for four, forms in zip(RIGHT, changes, strict=True):
            for three, form in zip(THREE, forms, strict=True):
                high, low = divmod(form.top << self.n % 32, 1 << 32)
                yield f"{four} x {three}", [form.low, low, high]

    def stream(
        self, places: range, aligned: int, period: int = 12
    ) -> tuple[list[tuple[str, list[int]]], int]:
        """Lays a component at bit n k for each place k. Also finds the byte of bit `aligned`.

        What is read spans one period from the second place on. So the first place is cut to its top
        three words, which errs by far less than the lowest bit read. A place after the period is
        cut to its low three.
        """
        skipped, rows = self.words - 2, []
        origin = (places[0] * self.n - aligned) // 32 + skipped
        for index, k in enumerate(places):
            r, (word, shift) = 7 * k % period, divmod(k * self.n - aligned, 32)
            first, is_cut = skipped * (index == 0), index in (0, period + 1)
            source = 4 * ((2 * (r % 3) + r % 2) * (self.words + 1) + first)
            target, sign = 4 * (word + first - origin), -(r % 4 // 2)
            rows.append((f"w^{r}", [source | target << 16, shift | is_cut << 8 | sign << 16]))
        return rows, -4 * origin


def tables(n: int, log_q: int) -> Iterator[str]:
    plan = Plan(n, log_q)
    plan.check()
    wide, narrow, rows = plan.strips
    # F is read up from c[n - 2], at bit 10 n, and G down from the same, which ends at 12 n + 14.
    forward, first = plan.stream(range(9, 22), 10 * n)
    backward, last = plan.stream(range(-1, 13), 12 * n + 14)
    # A symmetric product is read both ways from c[0]. Six parts are twice their components.
    six, six_start = plan.stream(range(-4, 4), 1, period=6)
    twelve, twelve_start = plan.stream(range(-7, 7), 2)
    sizes = {"N": n, "LOG_Q": log_q, "WORDS": plan.words, "PACKED_WORDS": plan.packed_words}
    sizes |= {"WIDE_STRIPS": wide, "NARROW_STRIPS": narrow, "NARROW_ROWS": rows}
    sizes |= {"RAISE": 12 * max(packed_zero(1 << log_q)), "LIFT_BITS": LIFT_BITS, "BORROW": BORROW}
    sizes |= {"F_PLACES": len(forward), "F_START": first, "G_PLACES": len(backward), "G_END": last}
    sizes |= {"SIX_PLACES": len(six), "SIX_START": six_start}
    sizes |= {"TWELVE_PLACES": len(twelve), "TWELVE_START": twelve_start}
    sizes |= {"SHORT_WORDS": plan.short_words, "MEAN_FACTOR": (1 << 48) // (n * (DIGIT - 1))}
    yield from (f".set KRON_{name}, {value}" for name, value in sizes.items())
    yield from word_table("kron_components", plan.components())
    yield from word_table("kron_left_forms", plan.ternary_rows(LEFT))
    yield from word_table("kron_right_forms", plan.ternary_rows(RIGHT))
    yield from word_table("kron_f_places", forward)
    yield from word_table("kron_g_places", backward)
    yield from word_table("kron_six_places", six)
    yield from word_table("kron_twelve_places", twelve)
    yield from word_table("kron_short_forms", plan.short_rows())
