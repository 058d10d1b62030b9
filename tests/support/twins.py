# SPDX-License-Identifier: MIT
"""An implementation's routines, on whichever machine runs them, beside their portable twins."""

import numpy as np
from library import FOR_THIS_HOST, HostRoutine, Set

from harness.sim import Label

SECRET_INPUT, OUTPUT = Label.READABLE | Label.SECRET, Label.WRITABLE


def for_this_host(family):
    return [each for each in FOR_THIS_HOST if each.values[0].scheme.family == family]


class Twins(Set):
    """Code for a host runs in this process. So does every twin, since the simulator is slower."""

    def public(self, name):
        if self.impl.architecture:
            return HostRoutine(f"{self.impl.prefix}_{name}")
        return super().public(name)

    def private(self, name):
        if self.impl.architecture:
            return HostRoutine(f"ntru_m4_{self.impl.prefix}_{name}")
        return super().private(name)

    def twin(self, name):
        return HostRoutine(f"ntru_m4_{self.impl.scheme.name}_ref_{name}")

    def check_path(self, routine):
        """Only the simulator shows a path. The audit follows those of code for a host."""
        assert self.impl.architecture or routine.constant_time

    def compare(self, name, cases, *, buffers=None, verdict=False, **options):
        """Both leave the same in their first `buffers` buffers, or in all, and ours takes one path.
        A `verdict` is zero or not, and the buffers count only if it is zero."""
        ours, twin, verdicts = self.private(name), self.twin(name), set()
        for arguments in cases:
            got, expected = ours(*arguments, **options), twin(*arguments, **options)
            if verdict:
                assert bool(ours.value) == bool(twin.value), name
                verdicts.add(bool(twin.value))
            assert got[:buffers] == expected[:buffers] or (verdict and twin.value), name
        assert verdicts == ({False, True} if verdict else set())
        self.check_path(ours)


def labelled(kernels, *stretches, misalign=0):
    """The address of a new buffer in a shadowed image. A stretch is some bytes and their label."""
    labels = np.concatenate([np.full(len(data), label.value) for data, label in stretches])
    address = kernels.alloc(b"".join(data for data, _ in stretches), misalign)
    kernels.shadow().labels(address, len(labels))[:] = labels
    return address
