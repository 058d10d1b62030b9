"""The model is the oracle of other tests, so it answers to the published digests itself."""

import pytest
from model import Ntru

from harness import kat
from harness.drbg import Drbg
from harness.manifest import schemes


@pytest.mark.parametrize("scheme", schemes(), ids=lambda scheme: scheme.name)
def test_model_gives_the_known_answers(scheme, pytestconfig):
    model, entries = Ntru.of(scheme), []
    for seed in kat.seeds(kat.ALL_ENTRIES if pytestconfig.getoption("effort") > 1 else 1):
        draw = Drbg(seed)
        pk, sk = model.keypair(draw(model.sample_bytes) + draw(32))
        ct, ss = model.encapsulate(pk, draw(model.sample_bytes))
        assert model.decapsulate(ct, sk) == ss
        entries.append({"seed": seed, "pk": pk, "sk": sk, "ct": ct, "ss": ss})
    assert kat.digest(entries) == kat.published_digests(scheme)[len(entries)]
