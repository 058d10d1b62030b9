# SPDX-License-Identifier: MIT
"""Every implementation against the model, on inputs that no honest party sends.

Thumb-2 code runs on the simulator, and the rest on this machine. `--effort` tries more."""

import pytest
from hostile import MANY, Panel, Trials, module_for
from library import ALL, FOR_THIS_HOST, PORTABLE, Kem, archive, loaded
from tools import includes

from harness.families import is_sample
from harness.project import manifest, processor


def panel_for(scheme, subtests, simulated=True):
    tuned = [each.values[0] for each in FOR_THIS_HOST if each.values[0].scheme == scheme]
    impls = [impl for impl in ALL if impl.scheme == scheme and (simulated or impl.portable)]
    if skipped := [str(impl) for impl in tuned if not processor.runs(impl)]:
        with subtests.test("tuned for this host"):
            pytest.skip(f"this CPU cannot run {' '.join(skipped)}")
    return Panel([Kem.quickest(impl) for impl in (*impls, *filter(processor.runs, tuned))])


@pytest.mark.parametrize("scheme", manifest.schemes(), ids=lambda scheme: scheme.name)
def test_every_implementation_follows_the_model(scheme, subtests, trials):
    panel_for(scheme, subtests).check_every_claim(trials, subtests)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "scheme",
    [scheme for scheme in manifest.schemes() if scheme.params.get("NTRU_N", 0) < 1000],
    ids=lambda scheme: scheme.name,
)
def test_many_more_examples(scheme, subtests, trials):
    """The simulator is slow, so it takes these for the sample sets alone. The model is too slow
    for the two largest sets."""
    panel_for(scheme, subtests, is_sample(scheme)).check_every_claim(trials, subtests, MANY)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "impl", [i for i in PORTABLE if i.scheme.name in module_for(i.scheme.family).FLAWS], ids=str
)
def test_that_many_examples_catch_a_flaw(impl, subtests, monkeypatch, request):
    flaws = module_for(impl.scheme.family).FLAWS[impl.scheme.name]
    wrappers = request.path.parent / impl.scheme.family / "flaws.c"
    library = loaded(
        *(f"-Wl,--wrap=ntru_m4_{p}{name}" for name in flaws for p in ("", f"{impl.prefix}_")),
        *(*includes(impl), wrappers, f"-Wl,--undefined={impl.prefix}_dec", archive("host")),
    )
    panel = Panel([Kem.on_host(impl, library)])
    for flaw, claims in flaws.items():
        monkeypatch.setenv("FLAW", flaw)
        for claim in claims:
            with subtests.test(flaw), pytest.raises(AssertionError, match="differs in"):
                panel.check(claim, Trials(flaw), MANY)
