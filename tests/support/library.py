# SPDX-License-Identifier: MIT
"""The library, called with guarded buffers: on the simulator, or on this machine."""

import ctypes
import subprocess
from functools import cache

import numpy as np
import pytest
from tools import run

from harness import machines
from harness.audit import stack
from harness.families.models import model_of
from harness.machines.host import Host
from harness.project import build, manifest, processor
from harness.sim import Kernels
from harness.sim.routines import Block

ALL = manifest.implementations()
TUNED = [impl for impl in ALL if not impl.portable]
PORTABLE = [impl for impl in ALL if impl.portable]
# ref is the same code for every set of a family, and slow on the simulator.
FIRST_REFS = [*{impl.scheme.family: impl for impl in reversed(PORTABLE)}.values()][::-1]
# Tuned for this machine's architecture. As parameters, they skip what its CPU cannot run.
FOR_THIS_HOST = [
    pytest.param(impl, marks=pytest.mark.skipif(not processor.runs(impl), reason="not on this CPU"))
    for impl in manifest.all_implementations()
    if impl.architecture and impl.architecture == processor.architecture()
]

NTRU = [impl for impl in ALL if impl.scheme.family == "ntru"]
NTRU_TUNED = [impl for impl in NTRU if not impl.portable]
# ntt differs from tmvp in its ternary product alone.
_KINDS = {(i.scheme, "tmvp" if i.base == "ntt" else i.name): i for i in NTRU_TUNED[::-1]}
DISTINCT = list(_KINDS.values())

# The outputs and the inputs of each function of a KEM.
KEM = {
    "keypair": (("pk", "sk"), ()),
    "keypair_derand": (("pk", "sk"), ("key_coins",)),
    "enc": (("ct", "ss"), ("pk",)),
    "enc_derand": (("ct", "ss"), ("pk", "coins")),
    "dec": (("ss",), ("ct", "sk")),
}


@cache
def archive(cpu="cortex-m4"):
    return build.archive({"CPU": cpu})


@cache
def global_symbols():
    command = ["arm-none-eabi-nm", "--extern-only", "--defined-only", "-j", archive()]
    return subprocess.check_output(command, text=True).split()


@cache
def image_of(scheme):
    """Linking costs more than most tests, so they share one image of everything in a set."""
    return Kernels([archive()], [name for name in global_symbols() if f"{scheme.name}_" in name])


@cache
def untimed_image_of(scheme):
    return Kernels(image_of(scheme).image, timed=False)


class Routine:
    """One function: on the simulator, in an image of its own, unless it is given any machine."""

    def __init__(self, symbol, inputs=None, flags=(), kernels=None):
        self.symbol, self.kernels = (
            symbol,
            kernels or Kernels(inputs or [archive()], [symbol], flags),
        )
        self.calls = []
        self.declassified = ()  # to stand for what the next calls declassify
        self._given = {}  # by the id of a call: its arguments, and then what it drew

    def __call__(self, *arguments, misalign=(), same=(), randombytes=None):
        """Byte strings become guarded buffers, and it returns what each holds afterwards.
        `misalign` maps positions to offsets, and `same` maps the position of an output to that of
        the input which it is to overwrite."""
        given, source = [*arguments], randombytes or self.kernels.randombytes

        def recorded(size):
            given.append(source(size))
            return given[-1]

        def block(at, data):
            over = f"argument {dict(same)[at]}" if at in dict(same) else None
            return Block(f"argument {at}", data, True, True, 0, dict(misalign).get(at, 0), over)

        blocks = [block(at, a) if isinstance(a, bytes) else a for at, a in enumerate(arguments)]
        result = machines.call(self.kernels, self.symbol, blocks, recorded, self.declassified)
        self.calls.append(result.call)
        self._given[id(result.call)] = given
        self.value = result.call.value % 2**32
        return [*result.outputs.values()]

    @property
    def constant_time(self):
        return self._never_varies("trace")

    @property
    def wipes(self):
        return self._never_varies("dead_stack")

    def _never_varies(self, aspect):
        given = [self._given[id(call)] for call in self.calls]
        varied = any(each != given[0] for each in given)
        assert varied, f"{self.symbol} has not had two different inputs, so nothing was compared"
        return len({getattr(call, aspect) for call in self.calls}) == 1


class UntimedRoutine(Routine):
    """A function of a set, for its results alone."""

    def __init__(self, symbol, scheme):
        super().__init__(symbol, kernels=untimed_image_of(scheme))


def loaded(*inputs):
    """A shared library of these sources, objects and flags, which HostRoutine can call."""
    machine = Host(inputs, [])
    machine.code.machine = machine
    return machine.code


@cache
def host_library():
    library = archive("host")
    members = [name for name in run("ar", "t", library).split() if name.endswith(".o")]
    return loaded(*(library.parent / "members" / name for name in members))


class HostRoutine(Routine):
    """In this process."""

    def __init__(self, symbol, library=None):
        super().__init__(symbol, kernels=(library or host_library()).machine)

    def __call__(self, *arguments, **options):
        buffers = super().__call__(*arguments, **options)
        self.value = ctypes.c_int32(self.value).value
        return buffers


class Kem:
    """The functions of an implementation, over named buffers. `find` turns a name into one."""

    def __init__(self, impl, find, names=KEM):
        self.impl, self.model = impl, model_of(impl.scheme)
        self.routines = {name: find(name) for name in names}

    @classmethod
    def on_simulator(cls, impl):
        return cls(impl, Set(impl).public)

    @classmethod
    def on_host(cls, impl, library=None):
        return cls(impl, lambda name: HostRoutine(f"{impl.prefix}_{name}", library))

    @classmethod
    def quickest(cls, impl):
        if impl.portable or impl.architecture:
            return cls.on_host(impl)
        return cls(impl, lambda name: UntimedRoutine(f"{impl.prefix}_{name}", impl.scheme))

    def __call__(self, name, values, **options):
        """What the function returns, and its outputs by name."""
        routine, (outputs, inputs) = self.routines[name], KEM[name]
        given = [values[key] for key in inputs]
        after = routine(*(b"\xc3" * self.model.sizes[key] for key in outputs), *given, **options)
        assert "same" in options or after[len(outputs) :] == given, "changed an input"
        return ctypes.c_int32(routine.value).value, dict(zip(outputs, after, strict=False))

    def expect(self, name, values, **options):
        """`values` holds the inputs, and what the outputs must be."""
        refused = name == "dec" and self.model.refuses(values["ct"], values["sk"])
        expected = -refused, {key: values[key] for key in KEM[name][0]}
        if name.startswith("enc") and set(values["pk"]) in ({0x00}, {0xFF}):
            expected = -1, {key: bytes(len(data)) for key, data in expected[1].items()}
        assert self(name, values, **options) == expected, f"{self.impl} differs in {name}"

    def replay(self, name, example, **options):
        """As `expect`, for one of the model's examples, with its very calls of randombytes."""
        draws = list(example.get(f"{name} draws", ()))

        def randombytes(size):
            return draws.pop(0) if draws and len(draws[0]) == size else None

        self.expect(name, example, randombytes=randombytes, **options)
        assert not draws, f"{self.impl} draws too little in {name}"

    def vary_the_secret_key(self, name, **options):
        """LAC's examples share their one seed, since its public part steers the path. This call
        of key generation has another seed, and is given the same public part."""
        first, second = self.model.examples
        if name.startswith("keypair") and first["key_coins"] == second["key_coins"]:
            routine, rng = self.routines[name], np.random.default_rng(0)
            routine.declassified = routine.calls[0].declassified
            coins = {"key_coins": rng.bytes(len(first["key_coins"]))}
            assert self(name, coins, randombytes=rng.bytes, **options)[1]["sk"] != first["sk"]
            routine.declassified = ()

    def fail_at_each_draw(self, name, example):
        """Each failure of randombytes must end the function, with an error and zeros."""
        draws = example[f"{name} draws"]
        assert draws, f"{name} draws nothing, so nothing can fail"
        for failing in range(len(draws)):
            replies = iter([*draws[:failing], None])
            value, outputs = self(name, example, randombytes=lambda _, them=replies: next(them))
            assert value and not any(b"".join(outputs.values())), f"{self.impl}, draw {failing}"


class Set:
    """An implementation on the simulator."""

    def __init__(self, impl):
        self.impl, self.model, self.sizes = impl, model_of(impl.scheme), impl.scheme.sizes

    def public(self, name):
        return self._routine(f"{self.impl.prefix}_{name}")

    def private(self, name):
        return self._routine(f"ntru_m4_{self.impl.prefix}_{name}")

    def twin(self, name):
        return self._routine(f"ntru_m4_{self.impl.scheme.name}_ref_{name}")

    def _routine(self, symbol):
        return Routine(symbol, kernels=image_of(self.impl.scheme))

    def check_stack(self, routine, operation):
        """Against the header's bound for keypair, enc or dec."""
        assert routine.calls, f"{routine.symbol} was never called"
        assert not any(call.below_sp for call in routine.calls)
        bound = stack.promised(self.impl.prefix)[operation.upper()]
        assert max(call.stack for call in routine.calls) + stack.CONTEXT <= bound, routine.symbol


class NtruSet(Set):
    """With the memory layout of NTRU's polynomials."""

    def __init__(self, impl):
        super().__init__(impl)
        self.n, self.q = self.model.n, self.model.q
        self.rng = np.random.default_rng(self.n)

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
