"""The committed results: the check against them, and the documents made of them."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from harness.commands import speed as speed_command
from harness.figures.measure import KEM
from harness.project import HarnessError, manifest
from harness.project.manifest import Implementation, Scheme
from harness.reports import documents, published, snapshot
from harness.reports.check import check
from harness.reports.report import figure_tables

COMMITTED = snapshot.load()
IMPL, FIGURES = next(iter(COMMITTED.tuned.items()))


def moved(field, step):
    """The committed results, with the flash or one figure of enc changed."""
    if field == "flash":
        figures = replace(FIGURES, flash=FIGURES.flash + step)
    else:
        enc = FIGURES.costs["enc"]
        enc = replace(enc, **{field: getattr(enc, field) + step})
        figures = replace(FIGURES, costs=FIGURES.costs | {"enc": enc})
    return replace(COMMITTED, results=COMMITTED.results | {IMPL: figures})


def test_documents_are_what_the_results_render_to():
    rendered = documents.render(COMMITTED)
    assert {path: path.read_text(encoding="utf-8") for path in rendered} == rendered


def test_equal_figures_pass():
    assert check(COMMITTED, COMMITTED) == ["Every figure equals the committed one."]


@pytest.mark.parametrize(
    ("field", "named"),
    [("time", "enc, .* cycles"), ("stack", "enc, .* stack"), ("flash", "KEM, .* flash")],
)
def test_one_more_fails_and_one_less_is_told(field, named):
    with pytest.raises(HarnessError, match=f"worse: {IMPL} {named}") as failure:
        check(moved(field, 1), COMMITTED)
    assert str(failure.value).count("worse:") == 1
    gain, _ = check(moved(field, -1), COMMITTED)
    assert gain.startswith(f"better: {IMPL}")


def test_a_check_says_what_it_did_not_measure():
    with pytest.raises(HarnessError, match="nothing was checked"):
        check(replace(COMMITTED, results={}), COMMITTED)
    with pytest.raises(HarnessError, match=f"not measured: {IMPL} KEM, bytes of flash"):
        check(replace(COMMITTED, results={IMPL: replace(FIGURES, flash=None)}), COMMITTED)
    total = len(COMMITTED.results)
    note, _ = check(replace(COMMITTED, results={IMPL: FIGURES}), COMMITTED)
    assert note.startswith(f"Not checked: {total - 1} of the {total} ")


def test_missing_implementation_fails():
    with pytest.raises(HarnessError, match=f"missing: {IMPL}"):
        check(COMMITTED, replace(COMMITTED, results={}))


@pytest.mark.parametrize("field", ["compiler", "flags"])
def test_another_toolchain_is_named_and_excuses_nothing(field):
    assert "unusual" in "".join(check(replace(COMMITTED, **{field: "unusual"}), COMMITTED))
    with pytest.raises(HarnessError, match=r"(?s)worse: .*flags differ.*unusual"):
        check(replace(moved("time", 1), **{field: "unusual"}), COMMITTED)


def test_the_command_fails_on_worse_figures(smallest, tmp_path, monkeypatch):
    tiny = {smallest: replace(COMMITTED.results[smallest], flash=1)}
    monkeypatch.setattr(snapshot, "PATH", tmp_path / "results.json")
    snapshot.PATH.write_text(snapshot.dumps(replace(COMMITTED, results=tiny)))
    with pytest.raises(HarnessError, match=f"worse: {smallest} KEM, .* flash, up from 1\n"):
        speed_command.main([str(smallest), "--check", "--output", str(tmp_path / "speed.txt")])


def test_damaged_results_are_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshot, "PATH", tmp_path / "results.json")
    snapshot.PATH.write_text("{}")
    with pytest.raises(HarnessError, match="cannot read"):
        snapshot.load()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("--write-docs ref", "every implementation"), ("--check --target host", "--target sim")],
)
def test_unfit_runs_are_refused(arguments, message):
    with pytest.raises(HarnessError, match=message):
        speed_command.main(arguments.split())


def test_ratio_is_theirs_over_ours():
    theirs = published.record().figures[IMPL.scheme.name]["flash"]["KEM"]
    flash = figure_tables(snapshot.TARGET, {IMPL: replace(FIGURES, flash=theirs // 4)})[-1]
    assert flash.rows[-1] == [IMPL.scheme.name, "best public code", f"{theirs:,} (4.00x)"]


def test_instructions_are_not_compared_with_published_cycles(monkeypatch):
    monkeypatch.setattr(snapshot.TARGET, "time_unit", "instructions")
    kem = figure_tables(snapshot.TARGET, {IMPL: FIGURES})[0]
    assert kem.title.endswith("(instructions)")
    assert [row[1] for row in kem.rows] == [IMPL.name]


def test_a_set_needs_no_published_figures():
    impl = Implementation(Scheme("unheard", "ntru"), "other")
    rendered = documents.render(replace(COMMITTED, results={impl: FIGURES}, chains={}))
    assert all("unheard" in text for text in rendered.values())
    chart = ElementTree.fromstring(rendered[snapshot.PATH.with_suffix(".svg")])
    assert len(chart.findall("{*}rect")) == len(KEM) + 2  # two are the legend's


def test_portable_code_stands_for_a_set_that_has_no_other():
    alone, beaten = Implementation(Scheme("unheard", "nttru"), "ref"), replace(IMPL, name="ref")
    results = dict.fromkeys((IMPL, beaten, alone), FIGURES)
    taken = snapshot.take(COMMITTED, results)
    assert [*taken.tuned] == [IMPL, alone]
    assert [bool(each.costs["enc"].profile) for each in taken.results.values()] == [1, 0, 1]
    *others, readme = documents.render(taken).values()
    assert all("unheard" in text for text in others) and "| unheard (portable C) |" in readme


def test_the_manifest_lists_the_fastest_implementation_first():
    """That one is what SCHEME_enc and its siblings call."""
    results = snapshot.load().results
    for scheme in manifest.schemes():
        impls = [impl for impl in manifest.implementations() if impl.scheme == scheme]
        for name in ("keypair", "enc", "dec"):
            times = [results[impl].costs[name].time for impl in impls]
            assert times[0] == min(times)
