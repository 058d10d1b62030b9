"""speed.py for NTRUEncrypt."""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import config
from harness.encrypt import report
from harness.encrypt.library import archive
from harness.encrypt.measure import Figures, measure
from harness.encrypt.report import Run
from harness.figures import provenance
from harness.project import ROOT, HarnessError, files
from harness.project.jobs import Progress, run_jobs
from harness.project.manifest import Implementation, encrypt_implementations
from harness.reports.check import compare
from harness.reports.markers import rewritten
from harness.reports.report import REPORTS, profile_table
from harness.reports.table import Table
from harness.targets import TARGETS, Target
from harness.targets.sim import as_harness_error

PAGE = ROOT / "docs" / "ntruencrypt.md"
RECORD = PAGE.with_suffix(".json")
_WRITER = "speed.py --target avr --write-docs"


def run(target: Target, impls: Sequence[Implementation], options: argparse.Namespace) -> int:
    whole_page = impls == encrypt_implementations()
    if any(impl.is_kem for impl in impls):
        raise HarnessError("NTRUEncrypt has a report of its own, so name it apart from the KEMs")
    if options.reports:
        raise HarnessError("--reports writes pqm4's layouts, which are for KEMs")
    if options.write_docs and not whole_page:
        raise HarnessError(f"NTRUEncrypt's page needs every figure, so run {_WRITER} with no name")
    committed = load() if options.check else {}
    if options.check and target.name not in committed:
        raise HarnessError(f"the committed results are those of --target {' and '.join(committed)}")
    output = options.output or REPORTS / target.name / "speed.txt"
    files.prepare(output)

    work = {target: impls}
    if whole_page and (options.write_docs or options.check):
        work[TARGETS["sim"]] = [impl for impl in impls if impl.portable]
    runs: list[Run] = []
    profiles: list[Table] = []
    try:
        for place, chosen in work.items():
            runs.append(_prepare(place, chosen))
            _measure_all(place, chosen, options, runs[-1], profiles)
    finally:
        missing = [
            str(impl)
            for done in runs
            for impl in work[TARGETS[done.target]]
            if str(impl) not in done.sheets
        ]
        if any(done.sheets for done in runs):
            _publish(runs, profiles if options.profile else [], missing, output)
    if missing:
        return 1
    if options.write_docs:
        for path, text in documents(runs).items():
            files.save(path, text)
            print(f"wrote {path.relative_to(ROOT)}", file=sys.stderr)
    if options.check:
        for now in runs:
            print("", f"On {now.target}:", sep="\n", flush=True)
            print(*check(now, committed[now.target]), sep="\n")
    return 0


def check(now: Run, committed: Run) -> list[str]:
    return compare(now.ledger, committed.ledger, (now.build, committed.build), _WRITER)


def load() -> dict[str, Run]:
    try:
        runs = [Run(**entry) for entry in json.loads(RECORD.read_text(encoding="utf-8"))]
    except (OSError, ValueError, TypeError) as error:
        raise HarnessError(f"cannot read {RECORD} ({error}); run {_WRITER}") from None
    return {done.target: done for done in runs}


def documents(runs: list[Run]) -> dict[Path, str]:
    tables = [table for done in runs for table in report.tables(done)]
    parts = [part for t in tables for part in (t.title, t.markdown())]
    return {
        RECORD: json.dumps([asdict(done) for done in runs], indent=1) + "\n",
        PAGE: rewritten(PAGE, _WRITER, parts + report.notes(runs)),
    }


def _prepare(target: Target, impls: Sequence[Implementation]) -> Run:
    archives = [archive(target.name, impl.name) for impl in impls]
    origin = provenance.take(target, archives[0].parent)
    return Run(target.name, origin.compiler, origin.flags, {})


def _measure_all(
    target: Target,
    impls: Sequence[Implementation],
    options: argparse.Namespace,
    results: Run,
    profiles: list[Table],
) -> None:
    """Fills `results` and `profiles` as it goes, so that they outlive an error."""
    runs = options.runs or config.RUNS[target.name]

    def job(impl: Implementation, progress: Progress) -> Figures:
        with as_harness_error():
            return measure(target, impl, runs, options.seed, progress)

    def keep(impl: Implementation, outcome: Figures | HarnessError) -> None:
        if isinstance(outcome, HarnessError):
            print(f"FAIL {impl}  {outcome}", file=sys.stderr)
            return
        results.sheets[str(impl)] = outcome.sheet
        for name, profile in outcome.profiles.items():
            table = profile_table(target, impl, name, dict(profile.most_common()))
            profiles.append(replace(table, title=f"{impl} {name} ({target.time_unit})"))

    # A thread's time on the host would include its wait for the interpreter.
    run_jobs(job, impls, 1 if target.name == "host" else options.jobs, keep)


def _publish(runs: list[Run], profiles: list[Table], missing: list[str], output: Path) -> None:
    sections = [table.text() for done in runs for table in report.tables(done)]
    sections += [*report.notes(runs), *map(Table.text, profiles)]
    sections += [f"Not measured: {' '.join(missing)}"] * bool(missing)
    text = "\n\n".join(sections).replace("`", "") + "\n"
    try:
        files.save(output, text)
    finally:  # neither a full disk nor a closed pipe loses both
        print(text, end="", flush=True)
