# SPDX-License-Identifier: MIT
"""test.py and speed.py on NTRUEncrypt."""

import re
from dataclasses import replace

import pytest

from harness import machines
from harness.commands import parsers
from harness.commands import speed as speed_command
from harness.commands import test as test_command
from harness.commands.options import resolve
from harness.families.ntruencrypt import PREFIX, SETS
from harness.figures import record
from harness.project import ROOT, HarnessError
from harness.project.manifest import encrypt_implementations
from harness.targets import TARGETS

FLAWS = {
    "OTHER_KEY": "known answers: the digest is",
    "LOSES_EMPTY_MESSAGE": "round trips: a message of 0 bytes came back changed",
    "FINDS_PREFIX": "choice of set: find_set accepts ees443ep",
    "CUTS_LENGTH": "long message: a message of 256 bytes gave",
    "IGNORES_TAG": "bad keys: a public key with byte 0 changed gave 0",
    "TAKES_BLANK_KEY": "bad keys: a public key of 00 bytes after its header gave 0",
    "TELLS_LENGTH_APART": "bad ciphertexts: a ciphertext that is a byte short gave -4",
    "IGNORES_SPARE_BITS": "bad ciphertexts: a ciphertext with a spare bit set gave 0",
    "LEAVES_PLAINTEXT": "bad ciphertexts: decrypt gave a length of 0, and no zeros",
    "IGNORES_RNG_FAILURE": "RNG failure: a failure in encrypt's draw 1 gave 0",
    "LEAVES_HALF_A_KEY": "RNG failure: a failure in keypair's draw 1 left an output",
    "OVERRUNS": "known answers: ntru_m4_ees_keypair wrote outside pk",
    "CHANGES_INPUT": "known answers: ntru_m4_ees_decrypt changed its input ct",
}


@pytest.fixture
def run(tmp_path, capsys):
    """The exit status of a script, and what it printed."""

    def run(command, arguments):
        output = tmp_path / "report.txt"
        status = command.main([*arguments.split(), "--output", str(output)])
        printed = capsys.readouterr().out
        assert printed.startswith(output.read_text())
        return status, printed

    return run


@pytest.fixture
def flawed(monkeypatch):
    """Makes the scripts load a library with one of the family's flaws."""

    def flawed(flaw, target="host"):
        names = [PREFIX + name for name in ("find_set", "keypair", "encrypt", "decrypt")]
        flags = [f"-DFLAW={flaw}", f"-I{ROOT / 'include'}", *(f"-Wl,--wrap={n}" for n in names)]
        source = ROOT / "tests" / "families" / "ntruencrypt" / "flaws.c"
        machine, call = TARGETS[target].machine, machines.call

        def wrapped(symbol):
            return "__wrap_" * (symbol in names) + symbol

        def link(inputs, roots, _):
            return machine([source, *inputs], [*map(wrapped, roots)], flags)

        monkeypatch.setattr(TARGETS[target], "machine", link)
        monkeypatch.setattr(
            machines, "call", lambda on, name, *rest: call(on, wrapped(name), *rest)
        )

    return flawed


def selected(arguments, kems_first):
    options = parsers.for_test().parse_intermixed_args(arguments.split())
    return resolve(options, kems_first)[1]


@pytest.mark.parametrize(
    ("arguments", "tested", "timed"),
    [
        ("", "443/ref 587/ref 743/ref", ""),
        ("ref --target host", "443/ref 587/ref 743/ref", ""),
        ("--tuned", "", ""),
        ("saber", "", ""),
        ("--target qemu", "", ""),
        ("ees587ep1", "587/ref", "587/ref"),
        ("ees443ep1 --target avr", "443/avr 443/ref", "443/avr 443/ref"),
        ("avr --target avr", "443/avr 587/avr 743/avr", "443/avr 587/avr 743/avr"),
        ("ees743ep1/ref --target avr", "743/ref", "743/ref"),
    ],
)
def test_selection(arguments, tested, timed, capsys):
    for kems_first, expected in ((False, tested), (True, timed)):
        names = [str(impl) for impl in selected(arguments, kems_first) if not impl.is_kem]
        assert re.sub("ees|ep1", "", " ".join(names)) == expected
    assert "ees" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "arguments", "message"),
    [
        (test_command, "saber --target avr", "avr runs NTRUEncrypt alone"),
        (test_command, "ees443ep1 --target qemu", "that run ees443ep1/ref: sim, host, avr"),
        (test_command, "avr", "that run ees443ep1/avr: avr"),
        (test_command, "ees443ep1 --kat x.rsp", "a response file is a KEM's"),
        (test_command, "--target avr --write-kat x.rsp", "a response file is a KEM's"),
        (speed_command, "ees443ep1 saber", "name it apart from the KEMs"),
        (speed_command, "ees443ep1 --write-docs", "needs every implementation"),
        (speed_command, "ees443ep1 --target host --check", "those of --target avr and sim"),
    ],
)
def test_what_cannot_run_is_explained(command, arguments, message):
    with pytest.raises(HarnessError, match=message):
        command.main(arguments.split())


def test_the_audit_of_the_avr_takes_no_hosts_code():
    options = parsers.for_test().parse_args(["--audit", "--target", "avr"])
    assert resolve(options)[1] == encrypt_implementations()


@pytest.mark.thorough
def test_kems_and_ntruencrypt_share_a_summary(smallest, run, flawed):
    flawed("OTHER_KEY")
    status, report = run(test_command, f"{smallest} ees443ep1/ref --target host")
    assert (status, report.splitlines()[-1]) == (1, "1 of 2 passed on host")


@pytest.mark.thorough
def test_the_wrappers_alone_do_no_harm(run, flawed):
    flawed("NONE")
    assert run(test_command, "ees443ep1 --target host")[0] == 0


@pytest.mark.thorough
@pytest.mark.parametrize("flaw", FLAWS)
def test_each_flaw_fails_its_check(run, flawed, flaw):
    flawed(flaw)
    status, report = run(test_command, "ees443ep1 --target host")
    assert status == 1
    assert FLAWS[flaw] in report.replace("__wrap_", "")


@pytest.mark.thorough
def test_a_flaw_is_found_on_the_avr(avr_tools, run, flawed):
    flawed("OVERRUNS", "avr")
    status, report = run(test_command, "ees443ep1/avr --target avr")
    assert status == 1
    assert FLAWS["OVERRUNS"] in report.replace("__wrap_", "")


def test_the_page_states_the_sets():
    page = (ROOT / "docs" / "ntruencrypt.md").read_text(encoding="utf-8")
    for s in SETS.values():
        sizes = s.max_message_bytes, s.public_key_bytes, s.secret_key_bytes, s.ciphertext_bytes
        cells = s.name, 8 * s.strength_bytes, *sizes
        assert f"| {' | '.join(map(str, cells))} |" in page


@pytest.mark.thorough
def test_check_fails_on_a_worse_figure(run, tmp_path, monkeypatch):
    _, committed = record.ENCRYPT.load()
    monkeypatch.setattr(record, "ENCRYPT", replace(record.ENCRYPT, path=tmp_path / "record.json"))
    sheet = next(iter(committed.results.values())).sheet
    for figures in sheet.values():
        figures.update(dict.fromkeys(figures, 10**9))
    sheet["ram"]["decrypt"] = 1
    record.ENCRYPT.path.write_text(record.ENCRYPT.dumps([committed]))
    with pytest.raises(HarnessError) as failure:
        run(speed_command, "ees443ep1 --check")
    worse = re.findall(r"worse: (.*), [\d,]+ (.*), up from 1\b", str(failure.value))
    assert worse == [("ees443ep1/ref decrypt", "bytes of ram")]


def test_host_report_claims_no_cycles(run):
    status, report = run(speed_command, "ees443ep1 --target host --runs 1")
    assert status == 0 and "measured nanoseconds" in report
    assert not re.search("cycles|Stack|RAM|AVRNTRU", report)


@pytest.mark.thorough
def test_the_avrs_figures_agree_with_one_another(avr_tools, run):
    status, report = run(speed_command, "ees443ep1/avr --target avr --profile")

    def row(title):
        line = re.search(rf"(?m)^{title} .*\n.*\n(.*)", report)[1]
        return [int(cell.replace(",", "")) for cell in line.split()[2:]]

    params = SETS["ees443ep1"]
    buffers = params.public_key_bytes + params.ciphertext_bytes + params.max_message_bytes
    assert status == 0 and "192,577 (" in report
    assert row("RAM")[1] > row("Stack")[1] + buffers
    assert row("Flash")[1] > row("Flash")[0] > 0
    assert (
        re.search(r"(?s)avr encrypt \(.*?ees_convolve +(\S+)", report)[1] == f"{row('Time')[3]:,}"
    )
