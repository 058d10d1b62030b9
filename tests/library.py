"""The Cortex-M4 library on the simulator, called with guarded buffers."""

from functools import cache

import numpy as np
from model import Ntru

from gen_table.header import ntru_sizes
from harness import build, manifest
from harness.sim import Kernels

ALL = manifest.implementations()
TUNED = [impl for impl in ALL if not impl.portable]
# A set's fast implementations differ in their ternary product alone.
DISTINCT = list({(impl.scheme, impl.name == "small"): impl for impl in reversed(TUNED)}.values())
GUARD = b"\x5a" * 32


@cache
def archive():
    build.make("lib", "BUILD=build/cortex-m4")
    return build.BUILD / "cortex-m4" / "libntru-m4.a"


class Routine:
    """One function. Byte strings become buffers, and integers are passed as they are."""

    def __init__(self, symbol, inputs=None, flags=()):
        self.symbol = symbol
        self.kernels = Kernels(inputs or [archive()], [symbol], flags)
        self._slots = [self.kernels.alloc(bytes(16384)) for _ in range(4)]
        self.calls = []

    def __call__(self, *arguments, misalign=()):
        """Returns what each buffer holds afterwards. `misalign` maps positions to offsets."""
        words, buffers = [], []
        for position, argument in enumerate(arguments):
            if isinstance(argument, bytes):
                start = self._slots[position] + dict(misalign).get(position, 0)
                self.kernels.write(start, GUARD + argument + GUARD)
                buffers.append((start, len(argument) + 2 * len(GUARD)))
                argument = start + len(GUARD)
            words.append(argument)
        self.calls.append(self.kernels.call(self.symbol, *words))
        after = [self.kernels.read(*buffer) for buffer in buffers]
        assert all(b.startswith(GUARD) and b.endswith(GUARD) for b in after), "wrote outside"
        return [b[len(GUARD) : -len(GUARD)] for b in after]

    @property
    def value(self):
        return self.calls[-1].value

    @property
    def constant_time(self):
        return len({call.trace for call in self.calls}) == 1

    @property
    def wipes(self):
        return len({call.dead_stack for call in self.calls}) == 1


class Set:
    """An implementation, with the memory layout of its polynomials."""

    def __init__(self, impl):
        self.impl = impl
        self.model = Ntru.of(impl.scheme)
        self.n, self.q = self.model.n, self.model.q
        self.sizes = ntru_sizes(impl.scheme.params)
        self.rng = np.random.default_rng(self.n)

    def public(self, name):
        return Routine(f"{self.impl.prefix}_{name}")

    def private(self, name):
        return Routine(f"ntru_m4_{self.impl.prefix}_{name}")

    def twin(self, name):
        return Routine(f"ntru_m4_{self.impl.scheme.name}_ref_{name}")

    def poly(self, values):
        return self._padded(np.asarray(values) % self.q, "<u2")

    def digits(self, values, modulus=3):
        return self._padded(np.asarray(values) % modulus, "u1")

    def _padded(self, values, layout):
        return np.pad(values, (0, self.sizes["PADDED_N"] - len(values))).astype(layout).tobytes()

    def junk(self, bytes_each):
        return b"\xc3" * (bytes_each * self.sizes["PADDED_N"])

    def extremes(self, values, every):
        """Constant, alternating, blockwise and random choices of `values`; then any of `every`."""
        positions = np.arange(self.n)
        widths = (1, *(-(-self.n // ways) for ways in (2, 3, 4, 5)))
        return [
            *(np.full(self.n, value) for value in values),
            *(np.take(values, positions // width % 2) for width in widths),
            self.rng.choice(values, self.n),
            self.rng.choice(every, self.n),
        ]

    def residues(self):
        return self.extremes([self.q - 1, 0, self.q // 2, self.q // 2 - 1], self.q)

    def ternaries(self):
        return [np.append(t[:-1], 0) for t in self.extremes([1, -1, 0], [-1, 0, 1])]
