"""Every implementation against the model, on inputs that no honest party sends.

Thumb-2 code runs on the simulator, and the rest on this machine. `--effort` tries more."""

from pathlib import Path

import hostile
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from library import ALL, FOR_THIS_HOST, PORTABLE, Kem, archive, loaded

from harness.project import manifest, processor


class Panel:
    """Implementations of one set, which must all give what the model does."""

    def __init__(self, members):
        self.members, self.model = members, members[0].model

    def keypair(self, coins):
        pk, sk = self.model.keypair_derand(coins)
        self._expect("keypair_derand", pk=pk, sk=sk, key_coins=coins)
        return pk, sk

    def enc(self, pk, coins):
        ct, ss = self.model.enc_derand(pk, coins)
        self._expect("enc_derand", ct=ct, ss=ss, pk=pk, coins=coins)
        return ct, ss

    def dec(self, ct, sk, intended=None):
        ss = self.model.dec(ct, sk)
        assert intended in (None, ss), "the case is not what it was built to be"
        self._expect("dec", ss=ss, ct=ct, sk=sk)

    def _expect(self, name, **values):
        for member in self.members:
            member.expect(name, values)


def holds(claim, drawn, panel, effort=1, **options):
    if drawn:
        run = given(st.data())(lambda data: claim(panel, data.draw))
    else:
        run = given(hostile.generators)(lambda rng: claim(panel, rng))
        options["max_examples"] = effort
    settings(**options)(run)()


@pytest.mark.parametrize("scheme", manifest.schemes(), ids=lambda scheme: scheme.name)
def test_every_implementation_follows_the_model(scheme, subtests, pytestconfig):
    tuned = [each.values[0] for each in FOR_THIS_HOST if each.values[0].scheme == scheme]
    impls = [impl for impl in ALL if impl.scheme == scheme] + [*filter(processor.runs, tuned)]
    if skipped := [str(impl) for impl in tuned if impl not in impls]:
        with subtests.test("tuned for this host"):
            pytest.skip(f"this CPU cannot run {' '.join(skipped)}")
    panel = Panel([Kem.quickest(impl) for impl in impls])
    drawn, listed = hostile.module_for(scheme.family).claims(panel.model)
    for claim in drawn + listed:
        with subtests.test(claim.__name__):
            holds(claim, claim in drawn, panel, pytestconfig.getoption("effort"))


@pytest.mark.parametrize(
    "impl",
    [i for i in PORTABLE if i.scheme.name in hostile.module_for(i.scheme.family).FLAWS],
    ids=str,
)
def test_a_flawed_implementation_is_caught(impl, subtests, monkeypatch):
    family = hostile.module_for(impl.scheme.family)
    flaws = family.FLAWS[impl.scheme.name]
    wrappers = Path(__file__).with_name("flaws") / f"{impl.scheme.family}.c"
    library = loaded(
        *(f"-Wl,--wrap=ntru_m4_{p}{name}" for name in flaws for p in ("", f"{impl.prefix}_")),
        *(f"-I{folder}" for folder in impl.includes),
        *(wrappers, f"-Wl,--undefined={impl.prefix}_dec", archive("host")),
    )
    panel = Panel([Kem.on_host(impl, library)])
    drawn, _ = family.claims(panel.model)
    for flaw, claims in flaws.items():
        monkeypatch.setenv("FLAW", flaw)
        for claim in claims:
            with subtests.test(flaw), pytest.raises(AssertionError, match="differs in"):
                holds(claim, claim in drawn, panel, max_examples=200, phases=[Phase.generate])
