"""test.py and speed.py as a user meets them."""

import re
import subprocess
import sys

import pytest

from harness import ROOT, HarnessError, kat, selection, speed_command, test_command
from harness.build import make
from harness.manifest import Implementation, Scheme, implementations, schemes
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


def test_nothing_to_run_is_a_failure(small_manifest):
    with pytest.raises(HarnessError, match="nothing ran"):
        test_command.main(["fast", "--target", "host"])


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


def test_every_scheme_has_its_digests():
    assert set(kat.DIGESTS) == {scheme.name for scheme in schemes()}


def test_manifest_names_real_files():
    paths = [path for impl in implementations() for path in impl.sources + impl.shared_sources]
    assert paths
    assert [path for path in paths if not path.is_file()] == []


def figures(report, title):
    """The numbers in our row of a table."""
    row = re.search(rf"^{re.escape(title)}.*\n.*\n(.*)", report, re.MULTILINE)[1]
    return [int(cell.replace(",", "")) for cell in row.split()[2:]]


def test_speed_agrees_with_bare_calls(smallest, tmp_path, capsys):
    """The firmware's own work, and the generator's, must stay out of the figures."""
    output = tmp_path / "speed.txt"
    assert speed_command.main([str(smallest), "--profile", "--output", str(output)]) == 0
    report = capsys.readouterr().out
    assert report == output.read_text()
    assert report.startswith("Target: sim")
    assert f"{smallest} dec, with randombytes (modelled cycles)" in report

    folder = TARGETS["sim"].footprint(smallest).parent
    shared = folder.parents[1] / "shared"
    objects = [folder / f"{path.relative_to(ROOT)}.o" for path in smallest.sources]
    objects += [shared / f"{path.relative_to(ROOT)}.o" for path in smallest.shared_sources]
    enc = f"{smallest.prefix}_enc"
    kernels = Kernels(objects, [enc])
    bare = kernels.call(enc, *(kernels.alloc(bytes(1024)) for _ in range(3)))

    assert figures(report, "KEM")[1] == pytest.approx(bare.cycles, abs=200)
    assert figures(report, "Stack")[1] == pytest.approx(bare.stack, abs=16)
    keypair, enc, dec = figures(report, "In randombytes")
    assert keypair > enc > dec == 0
    image = TARGETS["sim"].elf(smallest, "speed").with_suffix(".bin")
    assert 0 < figures(report, "Flash")[0] < image.stat().st_size


def test_host_report_claims_no_cycles(smallest, tmp_path, capsys):
    arguments = [str(smallest), "--target", "host", "--output", str(tmp_path / "speed.txt")]
    assert speed_command.main([*arguments, "--runs", "1"]) == 0
    report = capsys.readouterr().out
    assert "measured nanoseconds" in report
    assert not re.search("cycles|Stack|Flash", report)
    with pytest.raises(HarnessError, match="host cannot profile"):
        speed_command.main([*arguments, "--profile"])
