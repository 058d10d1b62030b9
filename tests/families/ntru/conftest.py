# SPDX-License-Identifier: MIT
import pytest
from library import NtruSet
from twins import Twins


class Ring(Twins, NtruSet):
    def byte_strings(self, size):
        ramps = [bytes((start + i) % 256 for i in range(size)) for start in (0, 100, 200)]
        return [bytes(size), b"\xff" * size, *ramps, *(self.rng.bytes(size) for _ in range(4))]


@pytest.fixture
def s(impl):
    return Ring(impl)
