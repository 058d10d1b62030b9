# SPDX-License-Identifier: MIT
"""The routines that only NTRU's small has, or that only it calls in place."""

from hashlib import sha3_256

import numpy as np
import pytest
from library import NTRU

pytestmark = pytest.mark.parametrize("impl", [i for i in NTRU if i.base == "small"], ids=str)


def test_wide_unpacking(s):
    ours, twin = s.private("unpack3_wide"), s.twin("unpack3")
    for packed in s.byte_strings(s.model.pack3_bytes):
        digits = np.frombuffer(twin(s.junk(1), packed)[0], "u1")
        assert ours(s.junk(2), packed)[0] == np.take([0, 1, -1], digits).astype("<i2").tobytes()
    s.check_path(ours)


def test_ternary_check_in_place(s):
    cases = [(s.junk(1), s.poly(t + 5)) for t in s.ternaries()]
    s.compare("read_ternary", cases, same={0: 1}, buffers=1)


def test_either_message_is_hashed_on_one_path(s):
    routine = s.private("hash_secret")
    for reject in 0, 0xFFFFFFFF:
        rm, ct, key = map(s.rng.bytes, (2 * s.model.pack3_bytes, s.model.packq_bytes, 32))
        got = routine(bytes(32), rm, reject, ct, key, misalign={0: 1, 1: 2, 3: 3, 4: 1})[0]
        assert got == sha3_256(key + ct if reject else rm).digest()
    s.check_path(routine)
    assert routine(bytes(32), rm, 0, 0, 0)[0] == sha3_256(rm).digest()
