"""All that the documents say about our code. The committed one is docs/results.json."""

import json
import re
from dataclasses import asdict, dataclass, replace
from math import prod

from harness.figures.measure import KEM, Cost, Figures, Results
from harness.figures.provenance import Provenance
from harness.project import ROOT, HarnessError
from harness.project.manifest import Implementation, Scheme, best_kind
from harness.targets import TARGETS

PATH = ROOT / "docs" / "results.json"
TARGET = TARGETS["sim"]
_KEPT = ("time", "random_time", "stack", "profile")


@dataclass(frozen=True)
class Chain:
    ways: tuple[int, ...]
    leaf: int

    @property
    def leaves(self) -> int:
        return prod(2 * ways - 1 for ways in self.ways)

    @property
    def multiplies(self) -> int:
        return self.leaves * self.leaf**2 // 2


@dataclass(frozen=True)
class Snapshot:
    compiler: str
    flags: str
    results: Results
    chains: dict[Implementation, Chain]

    @property
    def tuned(self) -> Results:
        """With the portable code of any set that has no other."""
        return {impl: self.results[impl] for impl in best_kind(self.results)}


def take(origin: Provenance, results: Results) -> Snapshot:
    shown = best_kind(results)
    return Snapshot(
        origin.compiler,
        origin.flags,
        {impl: _with_profiles(KEM if impl in shown else (), results[impl]) for impl in results},
        {
            impl: chain
            for impl in results
            if impl.scheme.family == "ntru" and (chain := _chain(impl))
        },
    )


def dumps(snapshot: Snapshot) -> str:
    entries = [
        {
            "scheme": asdict(impl.scheme),
            "name": impl.name,
            "chain": asdict(snapshot.chains[impl]) if impl in snapshot.chains else None,
            "costs": {
                name: {key: getattr(cost, key) for key in _KEPT}
                for name, cost in figures.costs.items()
            },
            "flash": figures.flash,
        }
        for impl, figures in snapshot.results.items()
    ]
    whole = {"compiler": snapshot.compiler, "flags": snapshot.flags, "implementations": entries}
    return json.dumps(whole, indent=1) + "\n"


def load() -> Snapshot:
    results, chains = {}, {}
    try:
        whole = json.loads(PATH.read_text(encoding="utf-8"))
        for entry in whole["implementations"]:
            impl = Implementation(Scheme(**entry["scheme"]), entry["name"])
            costs = {name: Cost(**cost) for name, cost in entry["costs"].items()}
            results[impl] = Figures(costs, entry["flash"])
            if chain := entry["chain"]:
                chains[impl] = Chain(tuple(chain["ways"]), chain["leaf"])
        return Snapshot(whole["compiler"], whole["flags"], results, chains)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise HarnessError(f"cannot read {PATH} ({error}); run speed.py --write-docs") from None


def _with_profiles(kept: tuple[str, ...], figures: Figures) -> Figures:
    costs = {
        name: cost if name in kept else replace(cost, profile={})
        for name, cost in figures.costs.items()
    }
    return replace(figures, costs=costs)


def _chain(impl: Implementation) -> Chain | None:
    text = "".join(path.read_text() for path in impl.sources if path.name == "chain.S")
    steps = re.findall(r"^ +tmvp_(?:leaf|split|ring) +(\d+)", text, re.MULTILINE)
    if not steps:
        return None
    leaf, *ways = map(int, steps)
    return Chain(tuple(reversed(ways)), leaf)
