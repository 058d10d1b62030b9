# SPDX-License-Identifier: MIT
"""A KEM in an image that the user has built: its entry points, its sizes, and calls of it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from harness.families.bench import require
from harness.families.functions import KEM, Result, Values
from harness.machines import UNWRITTEN, call
from harness.project import HarnessError
from harness.project.settings import MAX_BUFFER_BYTES
from harness.sim.foreign import Foreign
from harness.sim.routines import Block

_PLAIN = "crypto_kem_"
_OUTPUTS = {"keypair": ("pk", "sk"), "enc": ("ct", "ss"), "dec": ("ss",)}
_INPUTS = {"keypair": (), "enc": ("pk",), "dec": ("ct", "sk")}
_PAINTS = (UNWRITTEN, b"\x3c")


class ElfKem:
    def __init__(
        self, path: Path, prefix: str | None, sizes: dict[str, int] | None, seed: int
    ) -> None:
        self.path, self.machine, self.rng = path, Foreign(path), Random(seed)
        self.stem = _stem(path, self.machine.image.symbols, prefix)
        self.sizes = dict(sizes or {})  # The first calls find those that are not given.
        self.gaps: list[str] = []  # in what those calls wrote
        self._known = set(KEM if sizes else ())

    def __str__(self) -> str:
        return f"{self.stem}keypair, _enc and _dec of {self.path}"

    def call(self, name: str, values: Mapping[str, bytes], seed: int) -> Result:
        """`seed` decides what the generator gives."""
        if name not in self._known:
            return self._find_sizes(name, values, seed)
        blanks = {output: UNWRITTEN * self.sizes[output] for output in _OUTPUTS[name]}
        return self._call(name, blanks, values, seed)

    def exchange(self, keys: Values | None = None) -> tuple[Values, dict[str, Result]]:
        """A round trip, under these keys or new ones: all its buffers, and each call's result."""
        values, results = dict(keys or {}), {}
        for name in KEM[1:] if keys else KEM:
            results[name] = self.call(name, values, self.rng.getrandbits(64))
            values |= results[name].outputs
        require(values["ss"] == results["enc"].outputs["ss"], "enc and dec give different secrets")
        return values, results

    def _call(self, name: str, blanks: Values, values: Mapping[str, bytes], seed: int) -> Result:
        blocks = [Block(n, data, is_input=False, is_output=True) for n, data in blanks.items()]
        blocks += [Block(n, values[n]) for n in _INPUTS[name]]
        return call(self.machine, self.stem + name, blocks, Random(seed).randbytes)

    def _find_sizes(self, name: str, values: Mapping[str, bytes], seed: int) -> Result:
        """The same call is made over two paints, since no byte that it writes can equal both."""
        results = {
            paint[0]: self._call(
                name, dict.fromkeys(_OUTPUTS[name], paint * MAX_BUFFER_BYTES), values, seed
            )
            for paint in _PAINTS
        }
        for output in _OUTPUTS[name]:
            changes = [np.frombuffer(r.outputs[output], np.uint8) != p for p, r in results.items()]
            written = np.flatnonzero(np.any(changes, axis=0))
            require(len(written) > 0, f"{self.stem}{name} writes nothing to {output}")
            size = int(written[-1]) + 1
            before = self.sizes.setdefault(output, size)
            require(before == size, f"enc writes {before} bytes of {output}, but dec {size}")
            if gap := size - len(written):
                self.gaps.append(f"{name} writes {output}[{size - 1}], but skips {gap} before it")
        self._known.add(name)
        result = results[UNWRITTEN[0]]
        return replace(result, outputs={n: v[: self.sizes[n]] for n, v in result.outputs.items()})


def _stem(path: Path, functions: Collection[str], prefix: str | None) -> str:
    """What precedes keypair, enc and dec in the names of the entry points."""
    starts = {name.removesuffix("keypair") for name in functions if name.endswith("keypair")}
    starts.discard("")  # Such bare names are more likely a test program's own.
    stems = sorted(start for start in starts if all(start + name in functions for name in KEM))
    start = prefix or ""
    for stem in (start + _PLAIN, f"{start}_{_PLAIN}", start, f"{start}_"):
        if stem in stems:
            return stem
    # The encryption scheme inside a KEM has such names too, but other arguments.
    kems = [stem for stem in stems if not any(word in stem.lower() for word in ("cpa", "pke"))]
    kems = [stem for stem in kems if stem.endswith(_PLAIN)] or kems
    if prefix is None and len(kems) == 1:
        return kems[0]
    missing = ", ".join(start + _PLAIN + n for n in KEM if start + _PLAIN + n not in functions)
    prefixes = " ".join(stem.removesuffix(_PLAIN) or "''" for stem in kems)
    advice = "The linker drops what nothing calls, and link-time optimisation inlines it."
    raise HarnessError(
        f"{path} has no {missing}. " + (f"Give --prefix one of: {prefixes}" if kems else advice)
    )
