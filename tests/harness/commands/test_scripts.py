# SPDX-License-Identifier: MIT
"""test.py and speed.py as a user meets them."""

import json
import re
import signal
import subprocess
import sys
import threading

import pytest

from harness.commands import speed as speed_command
from harness.commands import test as test_command
from harness.families import FAMILIES, kat
from harness.link.device import Device
from harness.project import ROOT, FatalError, HarnessError, selection
from harness.project.build import make
from harness.project.jobs import run_jobs
from harness.project.manifest import (
    Implementation,
    Scheme,
    all_implementations,
    encrypt_implementations,
    families,
    implementations,
)
from harness.sim import Kernels
from harness.targets import TARGETS


@pytest.fixture
def small_manifest(monkeypatch):
    pairs = [("alpha509", "fast"), ("alpha509", "ref"), ("beta701", "fast"), ("beta701", "ref")]
    impls = [Implementation(Scheme(scheme, "ntru"), name) for scheme, name in pairs]
    monkeypatch.setattr(selection, "implementations", lambda: impls)


@pytest.mark.parametrize(
    ("names", "selected"),
    [
        ("", "alpha509/fast alpha509/ref beta701/fast beta701/ref"),
        ("beta701", "beta701/fast beta701/ref"),
        ("ref", "alpha509/ref beta701/ref"),
        ("ref beta701", "beta701/ref"),
        ("beta701/ref alpha509/fast", "alpha509/fast beta701/ref"),
        ("beta701/fast ref", "alpha509/ref beta701/fast beta701/ref"),
    ],
)
def test_selection(small_manifest, names, selected):
    assert list(map(str, selection.select(names.split()))) == selected.split()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("alpha590", "alpha509"), ("701", "beta701"), ("FAST", "fast"), ("beta70/ref", "beta701/ref")],
)
def test_nearest_name(small_manifest, typed, meant):
    with pytest.raises(HarnessError, match=f"Did you mean {meant}\\?"):
        selection.select([typed])


def test_nothing_to_run_is_a_failure():
    with pytest.raises(HarnessError, match="nothing ran"):
        test_command.main(["tmvp", "--target", "host"])


@pytest.mark.thorough
def test_script_starts_outside_the_environment(tmp_path):
    system_python = f"{sys.base_prefix}/bin/python3"
    command = [system_python, ROOT / "speed.py", "--target", "simm"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("error: no target is called 'simm'. Did you mean sim?")


def test_failed_build_stops_the_script():
    with pytest.raises(HarnessError, match="the build failed"):
        make("no-such-goal")


def test_first_seed_is_nists():
    assert kat.seeds(1)[0].hex().startswith("061550234d158c5ec95595fe04ef7a25767f2e24cc2bc479")


def test_every_family_is_described():
    assert [*FAMILIES] == families()
    for name, family in FAMILIES.items():
        impls = all_implementations() + encrypt_implementations()
        sets = {impl.scheme.name for impl in impls if impl.scheme.family == name}
        assert set(family.samples) <= set(family.digests) <= sets
        assert set() < set(family.samples) <= sets


@pytest.mark.thorough
def test_flags_narrow_the_selection(tmp_path, capsys):
    arguments = ["ntrulpr653", "ntrulpr761", "--target", "host", "--output", str(tmp_path / "t")]
    assert test_command.main([*arguments, "--quick"]) == 0
    assert re.findall(r"ok +(\S+)", capsys.readouterr().out) == ["ntrulpr653/ref"]
    with pytest.raises(HarnessError, match="nothing ran"):
        test_command.main([*arguments, "--tuned"])


@pytest.mark.thorough
def test_kernels_are_timed_in_a_table_of_their_family(tmp_path, capsys):
    """The default seed must not time a discarded g, which would add a second inversion."""
    names = ["sntrup653/m4f", "ntruhps2048509/tmvp"]
    assert speed_command.main([*names, "--output", str(tmp_path / "speed.txt")]) == 0
    report = capsys.readouterr().out
    mul_small, invert_triple, _, invert_mod3 = figures(report, "NTRU Prime kernels")
    keypair = int(re.search(r"sntrup653 +m4f +([\d,]+)", report)[1].replace(",", ""))
    assert 0 < keypair - (mul_small + invert_triple + invert_mod3) < invert_mod3
    tables = {block.split(" (")[0]: block for block in report.split("\n\n")}
    assert "sntrup653" not in tables["DPKE"] and "ntruhps" not in tables["NTRU Prime kernels"]


def test_manifest_names_real_files():
    paths = [path for impl in all_implementations() for path in impl.sources + impl.shared_sources]
    assert paths
    assert [path for path in paths if not path.is_file()] == []


def figures(report, title):
    """The numbers in our row of a table."""
    row = re.search(rf"^{re.escape(title)}.*\n.*\n(.*)", report, re.MULTILINE)[1]
    return [int(cell.replace(",", "")) for cell in row.split()[2:]]


@pytest.mark.thorough
def test_speed_agrees_with_bare_calls(smallest, tmp_path, capsys):
    """The firmware's own work, and the generator's, must stay out of the figures."""
    output = tmp_path / "speed.txt"
    assert speed_command.main([str(smallest), "--profile", "--output", str(output)]) == 0
    report = capsys.readouterr().out
    assert report == output.read_text()
    assert report.startswith("Target: sim")
    assert f"{smallest} dec, with randombytes (modelled cycles)" in report

    enc = f"{smallest.prefix}_enc"
    kernels = Kernels(TARGETS["sim"].objects(smallest), [enc])
    bare = kernels.call(enc, *(kernels.alloc(b"\1" * 1024) for _ in range(3)))

    assert figures(report, "KEM")[1] == pytest.approx(bare.cycles, abs=200)
    assert figures(report, "Stack")[1] == pytest.approx(bare.stack, abs=16)
    keypair, enc, dec = figures(report, "In randombytes")
    assert keypair > enc > dec == 0
    image = TARGETS["sim"].elf(smallest, "speed").with_suffix(".bin")
    assert 0 < figures(report, "Flash")[0] < image.stat().st_size


@pytest.mark.thorough
def test_host_report_claims_no_cycles(smallest, tmp_path, capsys):
    arguments = [str(smallest), "--target", "host", "--output", str(tmp_path / "speed.txt")]
    assert speed_command.main([*arguments, "--runs", "1"]) == 0
    report = capsys.readouterr().out
    assert "measured nanoseconds" in report
    assert not re.search("cycles|Stack|Flash", report)
    with pytest.raises(HarnessError, match="host cannot profile"):
        speed_command.main([*arguments, "--profile"])


@pytest.mark.thorough
def test_a_set_without_digests_is_held_to_the_model(smallest, tmp_path, monkeypatch, capsys):
    monkeypatch.delitem(kat.DIGESTS, smallest.scheme.name)
    arguments = [str(smallest), "--target", "host", "--output", str(tmp_path / "test.txt")]
    assert test_command.main(arguments) == 0
    assert "answers of the Python model (no published digests)" in capsys.readouterr().out
    monkeypatch.setattr("harness.families.models.ntru.Ntru.enc", lambda *_: (b"", b""))
    assert test_command.main(arguments) == 1
    assert "ct is not the model's" in capsys.readouterr().out


@pytest.mark.thorough
@pytest.mark.parametrize("error", [FatalError("the port is dead"), KeyboardInterrupt()])
@pytest.mark.parametrize(
    ("command", "ending"),
    [
        (test_command, "1 of 3 passed on host; 2 not finished\n"),
        (speed_command, "Not measured: ntruhps2048677/ref ntruhrss701/ref\n"),
    ],
)
def test_a_run_that_ends_early_keeps_its_results(
    command, ending, error, smallest, tmp_path, monkeypatch, capsys
):
    host, opened = TARGETS["host"], []
    real_open = host.open

    def open_once(impl, *rest):
        opened.append(impl)
        if impl != smallest:
            raise error
        return real_open(impl, *rest)

    monkeypatch.setattr(host, "open", open_once)
    output = tmp_path / "report.txt"
    names = ["ntruhps2048509", "ntruhps2048677", "ntruhrss701", "ref"]
    with pytest.raises(type(error)):
        command.main([*names, "--target", "host", "-j1", "--output", str(output)])
    assert len(opened) == 2
    assert capsys.readouterr().out == output.read_text()
    assert "ntruhps2048509" in output.read_text()
    assert output.read_text().endswith(ending)


def test_a_fatal_error_within_a_check_stays_fatal(smallest, tmp_path, monkeypatch):
    def dead(*_):
        raise FatalError("the port is dead")

    monkeypatch.setattr(Device, "call", dead)
    with pytest.raises(FatalError, match="the port is dead"):
        test_command.main([str(smallest), "--target", "host", "--output", str(tmp_path / "t")])


def test_work_finished_out_of_order_outlives_a_fatal_error():
    slow, quick, fatal, never = implementations()[:4]
    released, delivered = threading.Event(), []

    def job(impl, progress):
        if impl == fatal:
            raise FatalError("no probe")
        if impl == slow:
            released.wait()
        return impl.name

    def deliver(*outcome):
        delivered.append(outcome)
        released.set()

    with pytest.raises(FatalError):
        run_jobs(job, [slow, quick, fatal, never], 2, deliver)
    assert delivered == [(quick, quick.name)]


@pytest.mark.thorough
def test_ctrl_c_keeps_the_figures(tmp_path):
    """The third job can only start once the first, by far the shortest, has finished."""
    names = ["ntruhps2048509/tmvp", "ntruhps40961229/ref", "ntruhrss1373/ref"]
    files = ["--output", tmp_path / "speed.txt", "--reports", tmp_path]
    with subprocess.Popen(
        [sys.executable, ROOT / "speed.py", *names, "-j2", *files],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as script:
        assert any(line.startswith("[3/3]") for line in script.stderr)
        script.send_signal(signal.SIGINT)
        report, errors = script.communicate()
    assert script.returncode == 130
    assert errors.endswith("interrupted\n")
    assert "Traceback" not in errors
    assert report == (tmp_path / "speed.txt").read_text()
    saved = json.loads((tmp_path / "benchmarks.json").read_text())
    assert [entry["implementation"] for entry in saved["implementations"]] == ["tmvp"]
    assert saved["not_measured"] == names[1:]
