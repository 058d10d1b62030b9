# SPDX-License-Identifier: MIT
"""The committed results: the check against them, and the documents made of them."""

from copy import deepcopy
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from harness.commands import speed
from harness.families.functions import KEM
from harness.figures import record
from harness.project import HarnessError, manifest
from harness.project.manifest import Implementation, Scheme
from harness.reports import page, published, report

(KEMS,), ENCRYPT, (AARCH64,) = (
    each.load() for each in (record.KEMS, record.ENCRYPT, record.AARCH64)
)
IMPL, FIGURES = next(iter(KEMS.results.items()))
check = record.KEMS.check


def moved(kind, name, step, run=KEMS):
    """With one figure of the first implementation changed, or gone if there is no step."""
    run = deepcopy(run)
    figures = next(iter(run.results.values())).sheet[kind]
    figures[name] += step
    if not step:
        del figures[name]
    return run


def rendered(*impls):
    return [
        *page.documents(
            replace(KEMS, results=dict.fromkeys(impls, FIGURES)), ENCRYPT, AARCH64
        ).values()
    ]


def test_documents_are_what_the_results_render_to():
    texts = page.documents(KEMS, ENCRYPT, AARCH64)
    assert {path: path.read_text(encoding="utf-8") for path in texts} == texts


@pytest.mark.parametrize(
    ("run", "kind", "name", "unit"),
    [
        (KEMS, "time", "enc", "cycles"),
        (KEMS, "time_168", "enc", "cycles at 168 MHz"),
        (KEMS, "stack", "enc", "stack"),
        (KEMS, "flash", "KEM", "flash"),
        (ENCRYPT[0], "ram", "decrypt", "ram"),
        (AARCH64, "time", "ntt", "instructions"),
    ],
)
def test_one_more_fails_and_one_less_is_told(run, kind, name, unit):
    assert check(run, run) == ["Every figure equals the committed one."]
    for step, verdict in ((1, "worse"), (0, "not measured")):
        with pytest.raises(HarnessError, match=rf"met\n{verdict}: \S+ {name}, .*{unit}.*\nIf that"):
            check(moved(kind, name, step, run), run)
    gain, _ = check(moved(kind, name, -1, run), run)
    assert gain.startswith("better: ")


def test_a_check_says_what_is_missing_on_either_side():
    with pytest.raises(HarnessError, match="nothing was checked"):
        check(replace(KEMS, results={}), KEMS)
    with pytest.raises(HarnessError, match=f"missing: {IMPL}"):
        check(KEMS, replace(KEMS, results={}))
    note, _ = check(replace(KEMS, results={IMPL: FIGURES}), KEMS)
    assert note.startswith(f"Not checked: {len(KEMS.results) - 1} of the {len(KEMS.results)} ")


@pytest.mark.parametrize("field", ["compiler", "flags"])
def test_another_toolchain_is_named_and_excuses_nothing(field):
    origin = replace(KEMS.origin, **{field: "unusual"})
    assert "unusual" in "".join(check(replace(KEMS, origin=origin), KEMS))
    with pytest.raises(HarnessError, match=r"(?s)worse: .*flags differ.*unusual"):
        check(replace(moved("time", "enc", 1), origin=origin), KEMS)


@pytest.mark.thorough
def test_the_command_fails_on_worse_or_damaged_figures(tmp_path, monkeypatch):
    monkeypatch.setattr(record, "KEMS", replace(record.KEMS, path=tmp_path / "results.json"))
    tiny = record.KEMS.dumps([moved("flash", "KEM", 1 - FIGURES.sheet["flash"]["KEM"])])
    for text, message in (
        (tiny, f"worse: {IMPL} KEM, .* flash, up from 1\n"),
        ("{}", "cannot read"),
    ):
        record.KEMS.path.write_text(text)
        with pytest.raises(HarnessError, match=message):
            speed.main([str(IMPL), "--check", "--output", str(tmp_path / "speed.txt")])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("--write-docs ref", "every implementation"), ("--check --target host", "--target sim")],
)
def test_unfit_runs_are_refused(arguments, message):
    with pytest.raises(HarnessError, match=message):
        speed.main(arguments.split())


def test_a_ratio_is_theirs_over_ours_and_only_beside_cycles():
    theirs = published.record().figures[IMPL.scheme.name]["flash"]["KEM"]
    run = moved("flash", "KEM", theirs // 4 - FIGURES.sheet["flash"]["KEM"])
    assert f"{theirs:,} (4.00x)" in report.text_report(run, False)
    counted = replace(run, origin=replace(run.origin, time_unit="instructions"))
    assert "best public code" not in report.text_report(counted, False)


def test_cycles_at_168_mhz_stand_beside_no_others():
    theirs = published.record().figures[IMPL.scheme.name]
    text = report.text_report(replace(KEMS, origin=replace(KEMS.origin, clock_hz=168e6)), False)
    assert f"{theirs['time_168']['enc']:,}" in text
    assert f"{theirs['time']['enc']:,}" not in text and "Paksoy" not in text


def test_any_method_is_compared_with_the_first():
    product = "poly_mul_ternary"
    slower = moved("time_168", product, FIGURES.sheet["time_168"][product]).results[IMPL]
    run = replace(KEMS, results={IMPL: FIGURES, replace(IMPL, name="small"): slower})
    results, *_ = page.documents(run, ENCRYPT, AARCH64).values()
    assert f"| {IMPL.scheme.name}/small | 1.00x | 2.00x | 1.00x | 1.00x |" in results


def test_the_papers_table_stands_beside_ours(monkeypatch):
    monkeypatch.setattr(page, "best_kind", list)
    impls = [replace(IMPL, name=name) for name in ("kron", "ntt", "tmvp", "tmvp_432")]
    time = FIGURES.sheet["time"]
    results = {impl: deepcopy(FIGURES) for impl in impls}
    for number, figures in enumerate(results.values(), start=1):
        figures.sheet["time"] = dict.fromkeys(time, 1000 * number)
    text, *_ = page.documents(replace(KEMS, results=results), ENCRYPT, AARCH64).values()
    ours = "4,000 | 3,000 | 2,000 | 1,000 |"
    assert f"| ntruhps2048509 | poly_mul | 81,238 |  | {ours}" in text
    assert f"| poly_mul_ternary |  | 101,326 | {ours}" in text
    assert f"| dec | 460,278 |  | {ours}" in text


def test_a_set_needs_no_published_figures_and_no_tuned_code():
    alone = Implementation(Scheme("nttru", "nttru"), "ref")
    results, chart, readme = rendered(alone)
    assert "| nttru | ref |" in results and "| nttru | `ref` |" in readme
    assert len(ElementTree.fromstring(chart).findall("{*}rect")) == len(KEM) + 2  # with the legend
    assert ">ref<" not in rendered(IMPL, replace(IMPL, name="ref"))[1]


def test_only_the_text_between_the_markers_is_rewritten(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "README", tmp_path / "README.md")
    page.README.write_text("no markers")
    with pytest.raises(HarnessError, match="must have the lines"):
        rendered(IMPL)


def test_the_manifest_lists_the_fastest_implementation_first():
    """That one is what SCHEME_enc and its siblings call."""
    for scheme in manifest.schemes():
        impls = [impl for impl in manifest.implementations() if impl.scheme == scheme]
        for name in KEM:
            times = [KEMS.results[impl].sheet["time"][name] for impl in impls]
            assert times[0] == min(times)
