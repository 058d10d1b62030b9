"""test.py and speed.py on NTRUEncrypt."""

import json
import re
from dataclasses import asdict
from functools import partial

import pytest

from harness.commands import speed as speed_command
from harness.commands import test as test_command
from harness.commands.options import common_parser, resolve
from harness.encrypt import checks, library, speed
from harness.families.ntruencrypt import SETS
from harness.project import ROOT, HarnessError
from harness.project.manifest import encrypt_implementations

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
    "IGNORES_RNG_FAILURE": "RNG failure: a failure in encrypt's draw gave 0",
    "LEAVES_HALF_A_KEY": "RNG failure: a failure in keypair's draw 1 left an output",
    "OVERRUNS": "known answers: ntru_m4_ees_keypair wrote outside its argument 2",
    "CHANGES_INPUT": "known answers: ntru_m4_ees_decrypt changed its input, argument 4",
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
def flawed(monkeypatch, tmp_path):
    """Makes the scripts load a library with one of the flaws of flaws/encrypt.c."""

    def flawed(flaw):
        names = [library.PREFIX + name for name in ("find_set", "keypair", "encrypt", "decrypt")]
        flags = [f"-DFLAW={flaw}", f"-I{ROOT / 'include'}", *(f"-Wl,--wrap={n}" for n in names)]
        inputs, real_call = [ROOT / "tests" / "flaws" / "encrypt.c"], library.Library.call
        roots = [f"__wrap_{name}" for name in names]
        load = partial(library.load, roots=roots, inputs=inputs, flags=flags)

        def call(self, symbol, *arguments, **options):
            return real_call(self, "__wrap_" * (symbol in names) + symbol, *arguments, **options)

        monkeypatch.setattr(library, "PUBLIC", [s for s in library.PUBLIC if s not in names])
        monkeypatch.setattr(library, "load", load)
        monkeypatch.setattr(library.Library, "call", call)

    return flawed


def selected(arguments, kems_first):
    options = common_parser("").parse_intermixed_args(arguments.split())
    return resolve(options, kems_first)[1]


def test_every_set_of_the_manifest_has_parameters_and_digests():
    assert {i.scheme.name for i in encrypt_implementations()} == set(SETS) == set(checks.DIGESTS)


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
        (speed_command, "ees443ep1 --write-docs", "needs every figure"),
        (speed_command, "ees443ep1 --target host --check", "those of --target avr and sim"),
    ],
)
def test_what_cannot_run_is_explained(command, arguments, message):
    with pytest.raises(HarnessError, match=message):
        command.main(arguments.split())


def test_the_audit_of_the_avr_takes_no_hosts_code():
    options = test_command._parser().parse_args(["--audit", "--target", "avr"])
    assert resolve(options)[1] == encrypt_implementations()


def test_kems_and_ntruencrypt_share_a_summary(smallest, run, flawed):
    flawed("OTHER_KEY")
    status, report = run(test_command, f"{smallest} ees443ep1/ref --target host")
    assert (status, report.splitlines()[-1]) == (1, "1 of 2 passed on host")


def test_the_wrappers_alone_do_no_harm(run, flawed):
    flawed("NONE")
    assert run(test_command, "ees443ep1 --target host")[0] == 0


@pytest.mark.parametrize("flaw", FLAWS)
def test_each_flaw_fails_its_check(run, flawed, flaw):
    flawed(flaw)
    status, report = run(test_command, "ees443ep1 --target host")
    assert status == 1
    assert FLAWS[flaw] in report.replace("__wrap_", "")


@pytest.mark.thorough
def test_a_flaw_is_found_on_the_avr(avr_tools, run, flawed):
    flawed("OVERRUNS")
    status, report = run(test_command, "ees443ep1/avr --target avr")
    assert status == 1
    assert FLAWS["OVERRUNS"] in report.replace("__wrap_", "")


def test_the_page_follows_from_the_committed_figures():
    for path, text in speed.documents(list(speed.load().values())).items():
        assert path.read_text(encoding="utf-8") == text


def test_the_page_states_the_sets():
    page = speed.PAGE.read_text(encoding="utf-8")
    for s in SETS.values():
        sizes = s.max_message_bytes, s.public_key_bytes, s.secret_key_bytes, s.ciphertext_bytes
        cells = s.name, s.n, ", ".join(map(str, s.weights)), 8 * s.strength_bytes, *sizes
        assert f"| {' | '.join(map(str, cells))} |" in page


def test_check_fails_on_a_worse_figure(run, tmp_path, monkeypatch):
    [impl] = selected("ees443ep1", kems_first=True)
    committed = speed.load()["sim"]
    monkeypatch.setattr(speed, "RECORD", tmp_path / "record.json")
    for sheet in committed.sheets[str(impl)].values():
        sheet.update(dict.fromkeys(sheet, 10**9))
    committed.sheets[str(impl)]["ram"]["decrypt"] = 1
    speed.RECORD.write_text(json.dumps([asdict(committed)]))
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

    def figure(pattern):
        return int(re.search(rf"{pattern} +([\d,]+)", report)[1].replace(",", ""))

    params = SETS["ees443ep1"]
    buffers = params.public_key_bytes + params.ciphertext_bytes + params.max_message_bytes
    assert status == 0 and "192,577 (" in report
    assert figure("RAM +encrypt") > figure("Stack +encrypt") + buffers
    assert figure("with keypair") > figure("encrypt and decrypt") > 0
    assert figure(r"(?s)avr encrypt \(.*?ees_convolve") == figure("Time +ring product")
