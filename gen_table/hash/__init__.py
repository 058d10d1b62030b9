# SPDX-License-Identifier: MIT
"""The hashes' tables, and their straight-line code whose registers a program allots."""

from gen_table.common.emit import generated
from gen_table.hash import aes_sbox, keccak

FILES = [
    generated("common/hash/thumb/aes_sbox.inc", aes_sbox.assembly),
    generated("common/hash/neon/aes_table.h", aes_sbox.lookup_table),
    generated("common/hash/thumb/keccak_rounds.inc", keccak.assembly),
]
