"""The library, called with guarded buffers: on the simulator, or on this machine."""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from untimed import BUFFERS_BASE, Untimed

from harness.audit import stack
from harness.families.models import model_of
from harness.project import build, manifest, processor
from harness.sim import Kernels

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
# A set's fast implementations differ in their ternary product alone.
DISTINCT = list({(i.scheme, i.name == "small"): i for i in reversed(NTRU_TUNED)}.values())

GUARD = b"\x5a" * 32
SLOT_BYTES = 16384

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


class Guarded:
    """One function. Byte strings become buffers, and integers are passed as they are."""

    def __call__(self, *arguments, misalign=(), same=(), randombytes=None):
        """Returns what each buffer holds afterwards. `misalign` maps positions to offsets, and
        `same` maps the position of an output to that of the input which it is to overwrite."""
        same, places = dict(same), {}
        for position, argument in enumerate(arguments):
            if isinstance(argument, bytes) and position not in same:
                start = self._slots[position] + dict(misalign).get(position, 0)
                if shared := [len(arguments[out]) for out in same if same[out] == position]:
                    argument = argument.ljust(*shared)
                self._write(start, GUARD + argument + GUARD)
                places[position] = start + len(GUARD), len(argument)
        addresses = {position: address for position, (address, _) in places.items()}
        addresses |= {output: addresses[position] for output, position in same.items()}
        self._call([addresses.get(*pair) for pair in enumerate(arguments)], randombytes)
        for address, size in places.values():
            ends = (self._read(at, len(GUARD)) for at in (address - len(GUARD), address + size))
            assert set(ends) == {GUARD}, "wrote outside"
        return [self._read(addresses[at], len(arguments[at])) for at in sorted(addresses)]


class Routine(Guarded):
    """On the simulator, in an image of its own unless it is given one."""

    def __init__(self, symbol, inputs=None, flags=(), kernels=None):
        self.symbol = symbol
        self.kernels = kernels or Kernels(inputs or [archive()], [symbol], flags)
        self._read, self._write = self.kernels.read, self.kernels.write
        if not hasattr(self.kernels, "slots"):
            self.kernels.slots = [self.kernels.alloc(bytes(SLOT_BYTES)) for _ in range(4)]
        self._slots = self.kernels.slots
        self.calls = []
        self.declassified = ()  # to stand for what the next calls declassify
        self._given = {}  # by the id of a call: its arguments, and then what it drew

    def __call__(self, *arguments, **options):
        self._inputs = [*arguments]
        return super().__call__(*arguments, **options)

    def _call(self, words, randombytes):
        usual = self.kernels.randombytes

        def recorded(size):
            self._inputs.append(data := (randombytes or usual)(size))
            return data

        self.kernels.randombytes = recorded
        try:
            self.calls.append(
                self.kernels.call(self.symbol, *words, declassified=self.declassified)
            )
            self._given[id(self.calls[-1])] = self._inputs
        finally:
            self.kernels.randombytes = usual

    @property
    def value(self):
        return self.calls[-1].value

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


@cache
def untimed_image_of(scheme):
    return Untimed(image_of(scheme))


class UntimedRoutine(Guarded):
    """A function of a set, for its results alone."""

    _slots = range(BUFFERS_BASE, BUFFERS_BASE + 4 * SLOT_BYTES, SLOT_BYTES)

    def __init__(self, symbol, scheme):
        self._symbol, self._image = symbol, untimed_image_of(scheme)
        self._read, self._write = self._image.read, self._image.write

    def _call(self, words, randombytes):
        self.value = self._image.call(self._symbol, words, randombytes)


HOOK = "int (*hook)(void *, long); int randombytes(void *p, long n) { return hook(p, n); }"


def loaded(*inputs):
    """A shared library of these sources, objects and flags, with a randombytes for HostRoutine."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "library.so"
        command = ["cc", "-shared", "-fPIC", "-xc", "-", "-xnone", *inputs, "-o", path]
        subprocess.run(command, input=HOOK, text=True, check=True)
        return ctypes.CDLL(str(path))


@cache
def host_library():
    return loaded("-Wl,--whole-archive", archive("host"), "-Wl,--no-whole-archive")


class HostRoutine(Guarded):
    """In this process."""

    _read = staticmethod(ctypes.string_at)

    def __init__(self, symbol, library=None):
        self._library = library or host_library()
        self._function = self._library[symbol]
        self._memory = [ctypes.create_string_buffer(SLOT_BYTES) for _ in range(4)]
        self._slots = [ctypes.addressof(slot) for slot in self._memory]

    def _write(self, address, data):
        ctypes.memmove(address, data, len(data))

    def _call(self, words, randombytes):
        @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_long)
        def hook(address, size):
            data = randombytes(size)
            self._write(address, data or b"")
            return data is None

        ctypes.c_void_p.in_dll(self._library, "hook").value = ctypes.cast(
            hook, ctypes.c_void_p
        ).value
        self.value = self._function(*map(ctypes.c_void_p, words))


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
