# SPDX-License-Identifier: MIT
"""The constants of LAC's BCH codes, for families/lac/bch.c.

A polynomial over GF(2), and so an element of the field, is an integer whose bit i stands for x^i.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from gen_table.common.bounds import require
from gen_table.common.emit import include, row

LANES = 32


@dataclass(frozen=True)
class Code:
    modulus: int
    errors: int
    message_bytes: int

    @property
    def field_bits(self) -> int:
        return self.modulus.bit_length() - 1

    @cached_property
    def _powers(self) -> list[int]:
        powers = [1]
        for _ in range(2**self.field_bits - 2):
            doubled = powers[-1] << 1
            powers.append(min(doubled, doubled ^ self.modulus))
        require(len(set(powers)) == len(powers), "the field's modulus must be primitive")
        return powers

    def power(self, exponent: int) -> int:
        """alpha^exponent."""
        return self._powers[exponent % len(self._powers)]

    def conjugates(self, exponent: int) -> list[int]:
        """The exponents that repeated squaring gives: as many as the field has bits."""
        return [(exponent << i) % len(self._powers) for i in range(self.field_bits)]

    def with_roots(self, exponents: Iterable[int]) -> int:
        """The product of x - alpha^e. It is binary, if the roots are closed under squaring."""
        product = [1]
        for e in exponents:
            scaled = [c and self.power(self._powers.index(c) + e) for c in product]
            product = [a ^ b for a, b in zip([0, *product], [*scaled, 0], strict=True)]
        return sum(c << i for i, c in enumerate(product))

    @cached_property
    def generator(self) -> int:
        roots = {e for j in range(1, 2 * self.errors + 1) for e in self.conjugates(j)}
        return self.with_roots(roots)

    @property
    def parity_bits(self) -> int:
        return self.generator.bit_length() - 1

    @property
    def reciprocal(self) -> int:
        """The quotient of x^(r + 31) by the generator."""
        rest, quotient = 1 << self.parity_bits + 31, 0
        while (shift := rest.bit_length() - 1 - self.parity_bits) >= 0:
            rest ^= self.generator << shift
            quotient |= 1 << shift
        return quotient

    def vector(self, lanes: Sequence[int]) -> str:
        """The lanes, bitsliced, in C. Bits beyond the field's are dropped."""
        bits = range(self.field_bits)
        return "{" + _row(sum((x >> k & 1) << j for j, x in enumerate(lanes)) for k in bits) + "}"


def _row(words: Iterable[int]) -> str:
    return row(f"{word:#010x}" for word in words)


def tables(params: dict[str, int]) -> list[str]:
    code = Code(params["LAC_FIELD_MODULUS"], params["LAC_ERRORS"], params["LAC_MESSAGE_BYTES"])
    t, r, words = code.errors, code.parity_bits, -(-code.parity_bits // 32)
    require(t // 2 + t + 2 <= LANES, "the locator and its discrepancies do not fit in one vector")
    aligned = code.generator << 32 * words - r
    generator = [aligned >> 32 * w & 0xFFFFFFFF for w in reversed(range(words))]

    odd = range(1, 2 * t, 2)
    moduli = [code.with_roots(code.conjugates(e)) for e in odd]
    places = [4 * (lane % 8) + lane // 8 for lane in range(LANES)]
    degrees = [r + 8 * (code.message_bytes - 1 - place) for place in places]
    return [
        include("families/lac/field.h") + "\n",
        f"#define BCH_PARITY_BITS {r} /* r */",
        f"#define BCH_PARITY_WORDS {words}",
        f"#define BCH_RECIPROCAL UINT32_C({code.reciprocal:#x}) /* x^(r + 31) / g */",
        "",
        f"/* g = {code.generator:#x}, less its leading term, from the top. */",
        f"static const uint32_t bch_generator[BCH_PARITY_WORDS] = {_row(generator)};",
        "",
        "/* Lane j has alpha^(2j + 1), and its characteristic polynomial less the leading term. */",
        f"static const vector bch_points = {code.vector([code.power(e) for e in odd])};",
        f"static const vector bch_moduli = {code.vector(moduli)};",
        "",
        "/* Lane 8j + i has alpha^d, for the degree d of the lowest bit of byte 4i + j. */",
        f"static const vector bch_places = {code.vector([code.power(d) for d in degrees])};",
    ]
