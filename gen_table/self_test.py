# SPDX-License-Identifier: MIT
"""What common/kem/self_test.c must find. It comes from the model, and never from the library."""

from collections.abc import Iterator
from hashlib import shake_256

from gen_table.common.bounds import require
from gen_table.common.emit import File, generated, row, table
from harness.families.functions import SEED_BYTES
from harness.families.models import SeedStream, model_of
from harness.project.manifest import Scheme

DIGEST_BYTES = 16


def _header(scheme: Scheme) -> Iterator[str]:
    model, seed = model_of(scheme), bytes(SEED_BYTES)
    pk, sk = model.keypair(SeedStream(seed, "keypair", scheme))
    ct, ss = model.enc(pk, SeedStream(seed, "enc", scheme))
    forged = bytes([ct[0] ^ 1]) + ct[1:]
    rejected = model.dec(forged, sk)
    require(rejected != ss, "the model accepts the self-test's forged ciphertext")
    failed = bytes([0, 0, 0, model.refuses(forged, sk)])
    digest = shake_256(pk + sk + forged + ss + ss + rejected + failed).digest(DIGEST_BYTES)
    declaration = f"static const uint8_t self_test_digest[{DIGEST_BYTES}]"
    yield "#include <stdint.h>"
    yield table(declaration, row(f"{byte:#04x}" for byte in digest))


def file(scheme: Scheme) -> File:
    return generated(f"crypto_kem/{scheme.name}/self_test_digest.h", _header, scheme)
