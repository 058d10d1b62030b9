# SPDX-License-Identifier: MIT
"""What `make speed` prints."""

from dataclasses import replace

import pytest

import config
from harness.commands import speed
from harness.figures import record
from harness.project.manifest import implementations, schemes
from harness.reports import overview, published


@pytest.fixture
def run_speed(monkeypatch, tmp_path, capsys):
    """Runs speed.py on the committed figures. Gives its lines, and what it wished to measure."""
    (committed,) = record.KEMS.load()
    measured = []

    def look_up(_kept, _target, impls, _options, runs):
        measured[:] = impls
        runs.append(replace(committed, results={i: committed.results[i] for i in impls}))

    monkeypatch.setattr(speed, "_measure_all", look_up)
    monkeypatch.setattr(speed.benchmarks, "render", lambda *_: {})
    monkeypatch.setattr(speed, "REPORTS", tmp_path)
    monkeypatch.setattr(config, "SPEED_FILE", tmp_path / "speed.txt")
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        assert speed.main(arguments) == 0
        return capsys.readouterr().out.splitlines(), measured

    return run


def test_one_screen_has_the_fastest_code_of_each_set(run_speed, tmp_path):
    lines, measured = run_speed()
    assert len(lines) <= 24 and max(map(len, lines)) <= 80
    assert lines[0].startswith("Modelled cycles") and "speed.txt" in lines[-1]
    assert "Stack (bytes)" in (tmp_path / "speed.txt").read_text()

    results = record.KEMS.load()[0].results
    assert [impl.scheme for impl in measured] == schemes()
    for impl in measured:
        rivals = [each for each in results if each.scheme == impl.scheme]
        assert impl == min(rivals, key=lambda each: results[each].sheet["time"]["dec"])


def test_a_row_has_cycles_milliseconds_sizes_and_ratios():
    (run,) = record.KEMS.load()
    ntru, lac = (
        next(impl for impl in run.results if impl.scheme.name == name)
        for name in ("ntruhps2048677", "lac128")
    )
    theirs = published.record().figures["ntruhps2048677"]["time"]
    times = {"keypair": 1_200_000, "enc": 240_000, "dec": 480_000}
    stacks = {"keypair": 9_000, "enc": 9_500, "dec": 8_000}
    run.results[ntru].sheet = {"time": times, "stack": stacks, "flash": {"KEM": 30_100}}
    lines = overview.render(replace(run, results={i: run.results[i] for i in (ntru, lac)}))
    first, second = (line.split() for line in lines.splitlines()[3:5])
    assert " ".join(first[1:9]) == "1200 240 480 50.0 10.0 20.0 9.5 30.1"
    assert first[9:] == [f"{theirs[name] / cycles:.2f}" for name, cycles in times.items()]
    assert second[1] == "*" and "not constant-time" in lines


@pytest.mark.parametrize(("arguments", "count"), [("--all", len(implementations())), ("saber", 2)])
def test_asking_for_more_gives_the_detail(run_speed, arguments, count):
    lines, measured = run_speed(arguments)
    assert len(measured) == count
    assert "Stack (bytes)" in lines
