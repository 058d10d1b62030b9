# SPDX-License-Identifier: MIT
"""Inputs that no honest party sends, and claims about them. A claim takes a Panel.

tests/families/FAMILY/hostile.py may hold sharper claims. Its `claims(model)` returns two lists.
Those of the first also take Hypothesis's `draw`, which chooses a seed for numpy to fill in. Those
of the second go through a list of cases, and take a generator."""

from dataclasses import dataclass
from importlib import import_module

import numpy as np
from hypothesis import Phase, assume, given, seed, settings
from hypothesis import strategies as st

from harness.project import ROOT

# The examples of a claim that draws, in `make test` and in the thorough tests. A claim that goes
# through a list takes longer, and gets one for every 16 of those.
FEW, MANY = 2, 32

seeds = st.binary(min_size=8, max_size=8)
generators = seeds.map(lambda data: np.random.default_rng(list(data)))


@dataclass(frozen=True)
class Trials:
    """The examples of one test. They follow from `name`, so no two tests share any."""

    name: str
    effort: int = 1

    def check(self, claim, examples, label=""):
        """`claim` takes `draw`. Each example has a run of its own, since within one run Hypothesis
        starts from the simplest and goes on to near copies."""

        def example(data):
            assume(any(data.draw(seeds)))  # This passes over the simplest.
            claim(data.draw)

        for number in range(examples * self.effort):
            once = settings(max_examples=1, phases=[Phase.generate])(given(st.data())(example))
            seed(f"{self.name} {label} {number}")(once)()


class Panel:
    """Implementations of one set, which must all give what the model does."""

    def __init__(self, members):
        self.members, self.model = members, members[0].model
        self.family = module_for(members[0].impl.scheme.family)
        self._drawn, self._listed = self.family.claims(self.model)

    def check(self, claim, trials, examples):
        if claim in self._drawn:
            trials.check(lambda draw: claim(self, draw), examples, claim.__name__)
        else:
            examples = max(examples // 16, 1)
            trials.check(lambda draw: claim(self, draw(generators)), examples, claim.__name__)

    def check_every_claim(self, trials, subtests, examples=FEW):
        for claim in self._drawn + self._listed:
            with subtests.test(claim.__name__):
                self.check(claim, trials, examples)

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


def accepts(panel, ct, sk, ss):
    assert ss != panel.model.rejection(ct, sk)
    panel.dec(ct, sk, ss)


def rejects(panel, ct, sk):
    panel.dec(ct, sk, panel.model.rejection(ct, sk))


@st.composite
def patterns(draw, size, extremes, every):
    """Random, or made of two extremes: at random, in runs, constant, or with one odd place.
    The earlier extremes are the likelier."""
    rng, places = draw(generators), np.arange(size)
    odds = 1 / np.arange(1, len(extremes) + 1)
    first, second = rng.choice(extremes, 2, replace=False, p=odds / odds.sum())
    shapes = [
        rng.choice(every, size),
        rng.choice([first, second], size),
        np.where(places // rng.choice([1, 2, *-(-size // np.arange(2, 6))]) % 2, first, second),
        np.full(size, first),
        np.where(places == rng.choice([0, size - 1, rng.integers(size)]), second, first),
    ]
    return shapes[rng.integers(len(shapes))]


def strings(size):
    """242 is the largest byte that pack3 writes. Runs give the sort equal words."""
    extremes = [0xFF, 0, 1, 2, 0x7F, 0x80, 242, 243]
    return patterns(size, extremes, 256).map(lambda values: bytes(values.tolist()))


def key_generation(panel, draw):
    panel.keypair(draw(strings(panel.model.sizes["key_coins"])))


def encapsulation(panel, draw):
    panel.enc(*(draw(strings(panel.model.sizes[name])) for name in ("pk", "coins")))


def decapsulation(panel, draw):
    panel.dec(*(draw(strings(panel.model.sizes[name])) for name in ("ct", "sk")))


def claims(model):
    return [key_generation, encapsulation, decapsulation], []


FLAWS = {}


def module_for(family):
    has_one = (ROOT / "tests" / "families" / family / "hostile.py").exists()
    return import_module(f"tests.families.{family}.hostile" if has_one else __name__)
