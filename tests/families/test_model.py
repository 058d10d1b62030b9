# SPDX-License-Identifier: MIT
"""The models are the oracles of other tests, so they answer to the published digests themselves."""

import pytest

from harness.families import kat
from harness.families.drbg import Drbg
from harness.families.models import model_of
from harness.project.manifest import schemes
from harness.project.settings import ALL_ENTRIES

PUBLISHED = [scheme for scheme in schemes() if not kat.is_modelled(scheme)]


@pytest.mark.parametrize("scheme", PUBLISHED, ids=lambda scheme: scheme.name)
def test_model_gives_the_known_answers(scheme, pytestconfig):
    model, entries = model_of(scheme), []
    for seed in kat.seeds(ALL_ENTRIES if pytestconfig.getoption("effort") > 1 else 1):
        draw = Drbg(seed)
        pk, sk = model.keypair(draw)
        ct, ss = model.enc(pk, draw)
        assert model.dec(ct, sk) == ss
        entries.append({"seed": seed, "pk": pk, "sk": sk, "ct": ct, "ss": ss})
    assert kat.digest(entries) == kat.published_digests(scheme)[len(entries)]
