# SPDX-License-Identifier: MIT
"""NIST response files: test.py --write-kat and --kat."""

import os
import re
from hashlib import sha256

import pytest

from harness.checks import rsp
from harness.commands import test as test_command
from harness.families import FAMILIES, kat
from harness.families.drbg import Drbg
from harness.families.ntruprime import word_by_word
from harness.link.device import Device
from harness.project import HarnessError, files
from harness.project.manifest import schemes
from harness.project.selection import select
from harness.targets import TARGETS

# Of the files that the designers' reference code writes; for NTRU Prime, with one call of
# randombytes for each polynomial. LAC's and NTTRU's are of their 100 entries under our own header.
DIGESTS = {
    "ntruhps2048509": "f85cbfd585ee9e03feb10817f7a4ba42695a67af95db383c5ebbc2beab27e6bc",
    "sntrup653": "c22d344b5fbf90884313b48a63eb049994d38bca06fb20e44802cc1c588abf77",
    "ntrulpr653": "6e8a7baa33537610144308a05e9e9a350b13f5339865d77ea958c3a97d66f0a5",
    "lac128": "5c2788e3eab91e41cd71c61922496d014d50748b7921a33192cce50424a8e912",
    "lightsaber": "d15eabf67e7a00aa1429369d2dd3c54a091c3bc33c733a7c50963b4d3b68f347",
    "nttru": "bef6205478a4d033f16811630a7e2306a05f76c3aaa62ac7d806955aa617c5c3",
}


def run(*arguments, target="host"):
    return test_command.main([*map(str, arguments), "--target", target, "--output", os.devnull])


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """The header and two entries, which begin on lines 3 and 10."""
    path = tmp_path_factory.mktemp("kat") / "whole.rsp"
    assert run("ntruhps2048509", "--write-kat", path) == 0
    return path.read_text().partition("count = 2")[0]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "sample.rsp"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def contents(path):
    file = rsp.read(path, schemes())
    return file.scheme, [(e.count, {n: v.data for n, v in e.values.items()}) for e in file.entries]


@pytest.mark.thorough
@pytest.mark.parametrize(
    "scheme", [name for each in FAMILIES.values() if not each.bare for name in each.samples]
)
def test_writes_nists_file(scheme, tmp_path):
    path = tmp_path / "new" / "kat.rsp"
    assert run(scheme, "--write-kat", path) == 0
    assert sha256(path.read_bytes()).hexdigest() == DIGESTS[scheme]
    found, entries = contents(path)
    assert (found.name, len(entries)) == (scheme, 100)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("sntrup653", "91dae8987131825001061f9d194bbfde53b3d17f3962f6992a3ec5fa3cf141d7"),
        ("ntrulpr653", "6f8be58bb5d9785a0693fa8d34f5d89193757e1244e26f6182372c3e6de84fb2"),
    ],
)
def test_checks_ntru_prime_in_both_conventions(name, digest, saved):
    """The digests are of the first entry in the round-3 submission's files."""
    (impl,), (seed,) = select([f"{name}/ref"]), kat.seeds(1)
    TARGETS["host"].build([impl])
    bulk, words = Drbg(seed), word_by_word(impl.scheme, Drbg(seed))
    for random, expected in ((words, digest), (bulk, kat.DIGESTS[name][1])):
        with TARGETS["host"].open(impl, "test", 0) as port:
            device = Device(port, impl, "test")
            entry = {"seed": seed} | device.call("keypair", {}, random).outputs
            entry |= device.call("enc", entry, random).outputs
        assert kat.digest([entry]) == expected
        assert run("--kat", saved(kat.response_file(impl.scheme, [entry]))) == 0
    assert run("--kat", saved(kat.response_file(impl.scheme, [entry | {"ss": bytes(32)}]))) == 1


@pytest.mark.thorough
@pytest.mark.parametrize(("target", "name"), [("host", "ref"), ("sim", "tmvp")])
def test_checks_a_file(target, name, sample, saved, capsys):
    assert run(name, "--kat", saved(sample), target=target) == 0
    output = capsys.readouterr()
    assert output.out.startswith(f"ok   ntruhps2048509/{name}  2 known answers")
    assert "ends at line 15, with 2 of NIST's 100 entries" in output.err


@pytest.mark.thorough
@pytest.mark.parametrize(("name", "line"), [("pk", 12), ("sk", 13), ("ct", 14), ("ss", 15)])
def test_names_the_line_of_a_wrong_answer(name, line, sample, saved, capsys):
    lines = sample.split("\n")
    lines[line - 1] = lines[line - 1][:-1] + ("1" if lines[line - 1].endswith("0") else "0")
    assert run("--kat", saved("\n".join(lines))) == 1
    assert f"line {line}: {name} of count 1 is not" in capsys.readouterr().out


VARIANTS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-8 mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "lower case": str.lower,
    "upper case": str.upper,
    "tight": lambda text: text.replace(" ", "").replace("\n\n", "\n").strip(),
    "loose": lambda text: text.replace(" ", " \t\xa0").replace("\n", " \n\n  "),
    "spaced hex": lambda text: re.sub("([0-9A-F]{8})", r"\1 ", text),
    "wrapped hex": lambda text: re.sub("([0-9A-F]{64})", r"\1\n", text),
    "comments": lambda text: text.replace("\n", " # a = b\n// café\n; x\n").encode("latin-1"),
    "another spelling": lambda text: text.replace("ntruhps2048509", "NTRU-HPS-2048-509/ref"),
    "remarks above": lambda text: "# ----\n# Saved on Monday\n# draft\n" + text,
    "a remark for a header": lambda text: text.replace("ntruhps2048509", "Our test vectors"),
    "no header": lambda text: text.partition("\n")[2],
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_spelling_changes_nothing(variant, sample, saved):
    assert contents(saved(VARIANTS[variant](sample))) == contents(saved(sample))


@pytest.mark.parametrize("scheme", schemes(), ids=lambda scheme: scheme.name)
def test_sizes_alone_tell_the_set(scheme, saved):
    entry = {name: bytes(size) for name, size in kat.sizes(scheme).items()}
    headless = kat.response_file(scheme, [entry]).partition("\n")[2]
    assert contents(saved(headless))[0] == scheme


@pytest.mark.thorough
def test_every_cut_within_an_entry_is_told(sample, saved):
    for size in range(sample.index("count = 1") + 1, len(sample.rstrip())):
        line = sample[:size].rstrip().count("\n") + 1
        with pytest.raises(HarnessError, match=f"line {line}: the file is truncated"):
            contents(saved(sample[:size]))


@pytest.mark.parametrize(
    ("pattern", "replacement", "message"),
    [
        ("(?s).*", "", "line 1: the file holds no entry"),
        ("ntruhps2048509", "ntruhrss701", "line 5: pk has 699 bytes, .* ntruhrss701 has 1138"),
        ("(?s)ntru.*?\n(.*?pk = )", r"\n\g<1>00", "line 5: .* another scheme.* 700 bytes"),
        ("sk = .", "sk = O", "line 6: sk holds 'O'"),
        ("sk = .", "sk = ", "line 6: sk has an odd number"),
        ("pk = .*", "pk =", "line 5: pk is empty"),
        ("ct = .*", "", "line 10: the next entry begins: count 0 has no ct"),
        ("count = 1", "", "line 11: count 0 has a second seed"),
        ("count = 0", "", "line 4: seed comes before any count"),
        ("count = 0", "count = x", "line 3: count is not a number"),
        ("pk =", "mlen =", "line 5: expected one of count, seed"),
    ],
)
def test_flaws_get_a_line_and_a_cause(pattern, replacement, message, sample, saved):
    with pytest.raises(HarnessError, match=message):
        contents(saved(re.sub(pattern, replacement, sample, count=1)))


@pytest.mark.parametrize(("header", "line"), [("# ntruhps2048509", 1), ("", 5)])
def test_a_file_for_another_scheme_is_refused(header, line, sample, saved):
    path = saved(sample.replace("# ntruhps2048509", header))
    with pytest.raises(HarnessError, match=f"line {line}: .* ntruhps2048509, not ntruhrss701"):
        run("ntruhrss701", "--kat", path)


@pytest.mark.parametrize(
    "name", ["Saber-90s", "uSaber", "kem/sntrup4591761", "Kyber512", "NTRU+", "saber_aes\n# saber"]
)
def test_a_name_that_we_lack_is_refused(name, sample, saved):
    path = saved(sample.replace("ntruhps2048509", name).replace("\n", "\r\n").encode("utf-16"))
    with pytest.raises(HarnessError, match=f"line 1: .* another scheme.*{re.escape(name[:5])}"):
        contents(path)


@pytest.mark.thorough
@pytest.mark.parametrize("header", ["", "# NTRU with another hash"])
def test_our_code_is_not_blamed_for_a_file_that_only_has_our_sizes(header, sample, saved, capsys):
    text = re.sub("ss = .*", "ss = " + "0" * 64, sample.replace("# ntruhps2048509", header))
    with pytest.raises(HarnessError, match=r"line 8: ss .* another scheme"):
        run("ref", "--kat", saved(text))
    assert "FAIL" not in capsys.readouterr().out


def test_a_huge_or_missing_file_is_refused(saved):
    path = saved("")
    os.truncate(path, (64 << 20) + 1)
    with pytest.raises(HarnessError, match="over 64 MB"):
        run("--kat", path)
    with pytest.raises(HarnessError, match="cannot read"):
        run("--kat", path.with_name("absent.rsp"))


def test_writing_needs_one_scheme_and_a_place(tmp_path):
    with pytest.raises(HarnessError, match="holds one scheme"):
        run("--write-kat", tmp_path / "kat.rsp")
    with pytest.raises(HarnessError, match="it is a folder"):
        run("ntruhps2048509", "--write-kat", tmp_path)


def test_a_failed_write_leaves_the_old_file(saved, monkeypatch, capsys):
    def full(_):
        raise OSError(28, "No space left on device")

    path = saved("old")
    monkeypatch.setattr(files.os, "fsync", full)
    assert run("ntruhps2048509", "--write-kat", path) == 1
    assert "No space left on device" in capsys.readouterr().out
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]
