# SPDX-License-Identifier: MIT
"""The files that speed.py writes for other programs, and the model beside a board."""

import csv
import json
import re
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from harness.commands import speed as speed_command
from harness.families import FAMILIES
from harness.families.functions import KEM
from harness.figures import Figures, Settings, measure, objects, provenance
from harness.link.device import Device
from harness.project import ROOT, HarnessError
from harness.project.manifest import implementations
from harness.project.selection import select
from harness.reports import benchmarks
from harness.sim import Kernels, image
from harness.targets import TARGETS
from harness.targets.sim import Sim

pytestmark = pytest.mark.thorough

TMVP = next(impl for impl in implementations() if str(impl) == "ntruhps2048509/tmvp")


def speed(folder, *arguments):
    files = ["--output", str(folder / "speed.txt"), "--reports", str(folder)]
    assert speed_command.main([*map(str, arguments), *files]) == 0
    return {path.suffix: path.read_text() for path in folder.iterdir()}


def our_rows(text):
    rows = csv.reader(text.splitlines())
    return [[cell for cell in row[2:] if cell] for row in rows if row[0].startswith("ntru")]


def operations(files):
    return json.loads(files[".json"])["implementations"][0]["operations"]


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    return speed(tmp_path_factory.mktemp("sim"), TMVP)


def test_layouts():
    origin = provenance.Provenance("board", "a chip", "measured cycles", 24_000_000, "cc", "", "1")
    sheet = {
        kind: dict.fromkeys(KEM, n) for kind, n in (("time", 990), ("random", 10), ("stack", 2048))
    }
    totals, hashing = dict.fromkeys(KEM, (1000, 1000, 1300)), dict.fromkeys(KEM, 12.0)
    figures = Figures(sheet, {}, totals, objects.Size(5000, 8, 4), hashing)
    files = benchmarks.render(origin, {TMVP: figures}, [])
    assert {len(row) for row in csv.reader(files["benchmarks.csv"].splitlines())} == {11}
    assert {
        "Speed Evaluation,measured cycles with randombytes,,,,,,,,,",
        "ntruhps2048509 (3 executions),tmvp" + ",1100,1000,1300" * 3,
        "ntruhps2048509,tmvp,2048,2048,2048,,,,,,",
        "Hashing Evaluation,shares of modelled cycles,,,,,,,,,",
        "ntruhps2048509,tmvp,12.0,12.0,12.0,,,,,,",
        "Scheme,Implementation,.text [bytes],.data [bytes],.bss [bytes],Total [bytes],,,,,",
        "ntruhps2048509,tmvp,5000,8,4,5012,,,,,",
    } <= set(files["benchmarks.csv"].splitlines())
    cell = " AVG: 1,100 <br /> MIN: 1,000 <br /> MAX: 1,300 |"
    assert {
        "| ntruhps2048509 (3 executions) | tmvp |" + cell * 3,
        "| ntruhps2048509 | tmvp | 12.0% | 12.0% | 12.0% |",
        "| ntruhps2048509 | tmvp | 5,000 | 8 | 4 | 5,012 |",
    } <= set(files["benchmarks.md"].splitlines())


def test_every_file_says_where_it_comes_from(simulated):
    whole = json.loads(simulated[".json"])
    assert (whole["target"], whole["clock_hz"]) == ("sim", 24_000_000)
    for text in simulated.values():
        for fact in ("modelled cycles", "arm-none-eabi-gcc", whole["commit"]):
            assert fact in text
        assert re.search("24 MHz|24000000", text)
        assert "measured cycles" not in text


def test_the_full_clock_agrees_with_a_bare_call_and_with_a_run_at_24_mhz(tmp_path, monkeypatch):
    """The three links place the code differently."""
    monkeypatch.setitem(TARGETS, "sim", Sim())
    sim = Sim()
    sim.build([TMVP])
    derived = measure.measure(sim, TMVP, Settings(both_clocks=True), lambda _: None).sheet
    timed = operations(speed(tmp_path, TMVP, "--clock", 168))
    for name, figures in timed.items():
        assert derived["time"][name] < figures["time"]
        assert derived["time_168"][name] == pytest.approx(figures["time"], rel=0.01)
    kernels = Kernels(sim.objects(TMVP), [enc := f"{TMVP.prefix}_enc"])
    call = kernels.call(enc, *(kernels.alloc(bytes(range(256)) * 4) for _ in range(3)))
    assert call.cycles_168 == pytest.approx(timed["enc"]["time"], rel=0.01)


def test_figures_follow_pqm4s_rules(simulated):
    times, _, hashing, size = our_rows(simulated[".csv"])
    enc = operations(simulated)["enc"]
    assert int(times[3]) == enc["time"] + enc["random_time"]
    keypair, enc, dec = map(float, hashing)
    assert 0 == keypair < enc < dec < 50

    build = TARGETS["sim"].folder
    paths = [build / str(TMVP) / f"{path.relative_to(ROOT)}.o" for path in TMVP.sources]
    shared = (path.relative_to(ROOT) for path in TMVP.shared_sources)
    paths += [build / "shared" / f"{path}.o" for path in shared if "hash" not in path.parts]
    totals = subprocess.check_output(["arm-none-eabi-size", "-t", *paths], text=True)
    assert size == totals.splitlines()[-1].split()[:4]


@pytest.mark.parametrize(
    "name", [name for each in FAMILIES.values() if not each.bare for name in each.samples]
)
def test_no_other_function_has_the_name_of_a_hash_function(name):
    """A profile knows names alone, so it would count that function as hashing."""
    sim, impls = TARGETS["sim"], select([name])
    sim.build(impls)
    for impl in impls:
        names = [name for _, name in image.load(sim.elf(impl, "speed")).functions]
        assert max(map(names.count, objects.hash_functions(sim, impl))) == 1


def test_host_gives_only_what_it_has(smallest, tmp_path):
    files = speed(tmp_path, smallest, "--target", "host", "--runs", 1)
    assert len(our_rows(files[".csv"])) == 1
    assert "[cycles]" not in files[".csv"] + files[".md"]
    assert set(operations(files)["enc"]) == {"time", "random_time", "runs_with_randombytes"}


def test_commit(packaging_tools, tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=a", "-c", "user.email=a@example.org"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=tmp_path, text=True)

    (tmp_path / "file").write_text("old")
    git("init", "--quiet")
    git("add", "file")
    git("commit", "--no-gpg-sign", "--message=a")
    head = git("rev-parse", "HEAD").strip()
    assert provenance.commit(tmp_path) == head
    (tmp_path / "file").write_text("newer")
    assert provenance.commit(tmp_path) == f"{head}-dirty"
    (tmp_path / "unpacked").mkdir()
    assert provenance.commit(tmp_path / "unpacked") == "unknown (not a git checkout)"


class StandInBoard(Sim):
    """Its port is a bare serial line, with no profiler."""

    name = "board"
    time_unit = "measured cycles"
    profiles = False
    packages = "sim-packages"

    @contextmanager
    def open(self, *arguments):
        real_call = Device.call

        def slower_call(*call):
            result = real_call(*call)
            return replace(result, cycles=result.cycles + 1000)

        with super().open(*arguments) as port, pytest.MonkeyPatch.context() as patch:
            patch.setattr(Device, "call", slower_call)
            yield SimpleNamespace(send=port.send, receive=port.receive)


@pytest.mark.parametrize("clock", [168, 24])
def test_a_board_shows_the_model_beside_its_cycles(clock, tmp_path, monkeypatch):
    monkeypatch.setitem(TARGETS, "board", StandInBoard())
    monkeypatch.setitem(TARGETS, "sim", Sim())
    simulated = speed(tmp_path, TMVP, "--clock", clock)
    files = speed(tmp_path, TMVP, "--target", "board", "--runs", 1, "--clock", clock)
    modelled = operations(simulated)["dec"]["time"]
    dec = operations(files)["dec"]
    excess = dec["time"] - modelled
    assert dec["modelled_cycles"] == modelled
    assert excess == pytest.approx(1000, abs=50 if clock == 168 else 0)  # Its caches stay warm.
    row = f"{TMVP} dec {dec['time']:,} {modelled:,} {excess:+,} {excess / modelled:+.2%}"
    assert row.split() in map(str.split, files[".txt"].splitlines())
    assert our_rows(files[".csv"])[2] == our_rows(simulated[".csv"])[2]


def test_a_measurement_stands_without_the_model(tmp_path, monkeypatch, capsys):
    def broken(*_):
        raise HarnessError("no simulator")

    monkeypatch.setitem(TARGETS, "board", StandInBoard())
    monkeypatch.setattr(TARGETS["sim"], "open", broken)
    files = speed(tmp_path, TMVP, "--target", "board", "--runs", 1)
    assert f"no modelled cycles for {TMVP}: no simulator" in capsys.readouterr().err
    assert "modelled" not in files[".json"]
