# SPDX-License-Identifier: MIT
"""examples/ssh.py against OpenSSH's server, and against mocks that misbehave. All on loopback."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from desk import Desk
from tools import attempt

from examples import ssh
from examples.ssh_wire import MAX_PACKET_BYTES, Message, SshError, connect, strings
from harness.link.device import Device
from harness.project import ROOT, HarnessError
from harness.project.build import make
from harness.project.selection import select
from harness.targets import TARGETS

pytestmark = pytest.mark.thorough

LOOPBACK = "127.0.0.1"
UNPACKED = ROOT / ".tools" / "openssh"
IMPLS = select([ssh.SCHEME])
PATIENCE = 600
AGREED = "both sides hold the same key"
FORGED = "signature over the exchange hash does not verify"

# Nobody can log in.
CONFIG = """
ListenAddress {address}:{port}
HostKey {folder}/host_key
PidFile none
UsePAM no
DenyUsers *
PubkeyAuthentication no
PasswordAuthentication no
KbdInteractiveAuthentication no
LogLevel DEBUG1
"""


def free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def furnish(folder):
    """Puts a host key in the folder, and the server if the system has none. Gives its command."""
    key = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.OpenSSH,
        serialization.NoEncryption(),
    )
    (folder / "host_key").touch(0o600)
    (folder / "host_key").write_bytes(key)
    if installed := shutil.which("sshd") or shutil.which("/usr/sbin/sshd"):
        return [installed]
    # A copy, since the server's user may be unable to reach the repository.
    shutil.copytree(UNPACKED, folder, dirs_exist_ok=True)
    parts = {"SshdSessionPath": folder / "sshd-session", "SshdAuthPath": folder / "sshd-auth"}
    return [folder / "sshd", *(f"-o{name}={path}" for name, path in parts.items() if path.exists())]


def unprivileged(folder):
    """Popen's arguments. Under root, sshd would need an account of its own and /run/sshd."""
    if os.getuid():
        return {}
    nobody = pwd.getpwnam("nobody")
    for path in (folder, *folder.iterdir()):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


@contextmanager
def openssh(*settings):
    make("openssh-packages")
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        folder = Path(name)
        config, log = folder / "config", folder / "log"
        command = [*furnish(folder), "-D", "-f", config, "-E", log, *settings]
        while True:
            port = free_port()
            config.write_text(CONFIG.format(address=LOOPBACK, port=port, folder=folder))
            log.write_text("")
            launch = {"env": {"LD_LIBRARY_PATH": name}, "cwd": folder, **unprivileged(folder)}
            subprocess.run([*command, "-t", "-d"], **launch)  # logs the host key's fingerprint
            with subprocess.Popen(command, **launch) as process:
                try:
                    if logs(process, log, f"Server listening on {LOOPBACK} port {port}"):
                        yield SimpleNamespace(port=port, logs=partial(logs, process, log))
                        return
                finally:
                    process.terminate()
            # Another process may have taken the port in between.
            assert "Address already in use" in log.read_text(), log.read_text()


def logs(process, log, text):
    """Waits until the server has logged this text, or has ended."""
    deadline = time.monotonic() + 60
    while text not in log.read_text():
        if process.poll() is not None:
            return False
        assert time.monotonic() < deadline, log.read_text()
        time.sleep(0.02)
    return True


@pytest.fixture(scope="module")
def sshd():
    with openssh() as server:
        yield server


def arguments(port, *more):
    return [f"--ssh-port={port}", f"--ssh-timeout={PATIENCE}", f"--timeout={PATIENCE}", *more]


def command(port, *more):
    return attempt("make", "-sC", "examples", "ssh", f"ARGS={' '.join(arguments(port, *more))}")


@pytest.fixture
def calls(monkeypatch):
    """What the firmware is asked, and what it answers."""
    calls, call = [], Device.call

    def spy(device, name, inputs, random):
        result = call(device, name, inputs, random)
        calls.append(SimpleNamespace(name=name, random=random, **inputs, **result.outputs))
        return result

    monkeypatch.setattr(Device, "call", spy)
    return calls


@pytest.fixture(scope="module")
def kem():
    target, impl = TARGETS["sim"], IMPLS[0]
    target.build([impl])
    with target.open(impl, ssh.IMAGE, 0) as port:
        yield ssh.Kem(Device(port, impl, ssh.IMAGE), os.urandom, None)


def exchange(port, kem, expected=None, timeout=PATIENCE):
    with connect(LOOPBACK, port, timeout) as server:
        ssh.exchange(server, kem, expected)


def test_one_command():
    with openssh() as server:
        done = command(server.port)
        assert done.returncode == 0, done.stderr
        assert AGREED in done.stdout and f"firmware: {IMPLS[0]}" in done.stdout
        assert server.logs("SSH2_MSG_NEWKEYS received")


def test_one_flipped_bit_fails_the_command(sshd):
    done = command(sshd.port, "--flip=0")
    assert done.returncode != 0
    assert FORGED in done.stderr and AGREED not in done.stdout


@pytest.mark.parametrize("bit", [4003, 8 * ssh.CIPHERTEXT_BYTES - 1])
def test_the_flipped_bit_reaches_the_firmware(sshd, kem, calls, bit, monkeypatch):
    monkeypatch.setattr(kem, "_flip", bit)
    with pytest.raises(SshError, match=FORGED):
        exchange(sshd.port, kem)
    kem.decapsulate(bytes(ssh.CIPHERTEXT_BYTES))
    assert int.from_bytes(calls[-1].ct, "little") == 1 << bit


def test_each_run_has_a_new_key(sshd, calls):
    for _ in range(2):
        assert ssh.main(arguments(sshd.port)) == 0
    assert [call.name for call in calls] == 2 * ["keypair", "dec"]
    assert calls[0].pk != calls[2].pk


def test_portable_code(sshd, capsys):
    assert ssh.main(arguments(sshd.port, "--target=host")) == 0
    assert f"{ssh.SCHEME}/ref" in capsys.readouterr().out


def test_a_board_uses_its_own_generator(sshd, calls, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with closing(Desk(tmp_path, [TARGETS["board"].elf(IMPLS[0], ssh.IMAGE)])) as desk:
        assert ssh.main(arguments(sshd.port, "--target=board", f"--port={desk.port}")) == 0
    assert len(desk.flashes) == 1
    assert [call.random for call in calls] == [None, None]


def test_host_key(kem, capsys):
    with openssh() as server:
        exchange(server.port, kem)
        [line] = [line for line in capsys.readouterr().out.splitlines() if "host key" in line]
        fingerprint = line.split()[2]
        assert line.endswith("(not checked)")
        assert server.logs(f"ssh-ed25519 {fingerprint}\n")
        exchange(server.port, kem, fingerprint)
        with pytest.raises(SshError, match="the host key is SHA256:"):
            exchange(server.port, kem, fingerprint[:-1])


def test_the_older_name(kem, capsys):
    with openssh("-oKexAlgorithms=sntrup761x25519-sha512@openssh.com") as server:
        exchange(server.port, kem)
    assert "key exchange: sntrup761x25519-sha512@openssh.com" in capsys.readouterr().out


def test_a_server_without_the_method(kem):
    complaint = r"(?s)no key exchange in common.*Theirs: curve25519-sha256"
    with (
        openssh("-oKexAlgorithms=curve25519-sha256") as server,
        pytest.raises(SshError, match=complaint),
    ):
        exchange(server.port, kem)


@contextmanager
def mock(script, repeat=b"", hang_up=True):
    """Says its script to one client, whatever the client says."""

    def serve():
        with suppress(OSError), listener.accept()[0] as client:
            client.sendall(script)
            while repeat:
                client.sendall(repeat)
            if hang_up:
                client.shutdown(socket.SHUT_WR)
            while client.recv(1 << 16):
                pass

    with socket.create_server((LOOPBACK, 0)) as listener:
        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        yield listener.getsockname()[1]
        thread.join()


def packet(kind, body=b""):
    padding = 16 - (6 + len(body)) % 8
    return strings(bytes([padding, kind]) + body + bytes(padding))


def kexinit(changes=()):
    lists = [dict(changes).get(what, names) for what, names in ssh.OFFER]
    return packet(Message.KEXINIT, bytes(16) + strings(*lists, b"", b"") + bytes(5))


HELLO = b"SSH-2.0-mock\r\n"
HOST_KEY = strings(ssh.ED25519, Ed25519PrivateKey.generate().public_key().public_bytes_raw())
SIGNATURE = strings(ssh.ED25519, bytes(range(64)))
CIPHERTEXT = bytes(ssh.CIPHERTEXT_BYTES)
SHARE = CIPHERTEXT + (9).to_bytes(32, "little")


def reply(host_key=HOST_KEY, share=SHARE, signature=SIGNATURE, more=b""):
    body = strings(host_key, share, signature) + more
    return HELLO + kexinit() + packet(Message.KEX_ECDH_REPLY, body)


def disconnect(reason):
    return packet(Message.DISCONNECT, (11).to_bytes(4, "big") + strings(reason, b""))


CHATTER = packet(Message.IGNORE, bytes(MAX_PACKET_BYTES - 22)) + packet(Message.DEBUG, bytes(9))
MISBEHAVIOUR = {
    "nothing": (b"", "closed the connection early"),
    "another protocol": (b"HTTP/1.1 400 Bad Request\r\n\r\n", "closed the connection early"),
    "SSH 1": (b"SSH-1.5-mock\n", "does not speak SSH 2: SSH-1.5-mock"),
    "long greeting": (2000 * b"x", "greeting is too long"),
    "half a packet": (HELLO + kexinit()[:40], "closed the connection early"),
    "empty packet": (HELLO + bytes(16), "packet of 4 bytes"),
    "short packet": (HELLO + strings(bytes(4)), "packet of 8 bytes"),
    "ragged packet": (HELLO + strings(bytes(13)), "packet of 17 bytes"),
    "oversize packet": (HELLO + strings(bytes(35004))[:4], "packet of 35008 bytes"),
    "huge packet": (HELLO + b"\xff\xff\xff\xfc", "packet of 4294967296 bytes"),
    "little padding": (HELLO + strings(b"\x03" + bytes(11)), "claims 3 of padding"),
    "only padding": (HELLO + strings(b"\x0b" + bytes(11)), "claims 11 of padding"),
    "disconnect": (HELLO + disconnect(b"busy"), "disconnected, with code 11: busy"),
    "escape codes": (HELLO + disconnect(b"\x1b[2J\x9b"), r"11: \x1b[2J\x9b"),
    "short disconnect": (HELLO + packet(Message.DISCONNECT), "DISCONNECT is cut short"),
    "after chatter": (b"Welcome\r\n" + HELLO + CHATTER + disconnect(b"bye"), "11: bye"),
    "out of turn": (HELLO + packet(Message.NEWKEYS), "expected KEXINIT, but the server sent"),
    "short KEXINIT": (HELLO + packet(Message.KEXINIT, bytes(18)), "KEXINIT is cut short"),
    **{
        f"other {what}": (HELLO + kexinit({what: names[:3]}), f"no {what} in common")
        for what, names in ssh.OFFER
    },
    "empty reply": (HELLO + kexinit() + packet(Message.KEX_ECDH_REPLY), "reply is cut short"),
    "long reply": (reply(more=b"\0"), "reply is too long"),
    "short share": (reply(share=SHARE[:-1]), "key share is cut short"),
    "long share": (reply(share=SHARE + b"\0"), "key share is too long"),
    "zero point": (reply(share=CIPHERTEXT + bytes(32)), "small order"),
    "RSA key": (reply(host_key=strings(b"ssh-rsa", bytes(32))), "host key is not of the form"),
    "short key": (reply(host_key=strings(ssh.ED25519, bytes(31))), "host key is not of the form"),
    "no signature": (reply(signature=b""), "signature is not of the form"),
    "wrong signature": (reply(), FORGED),
}


@pytest.mark.parametrize("case", MISBEHAVIOUR)
def test_misbehaviour(kem, case):
    script, complaint = MISBEHAVIOUR[case]
    with mock(script) as port, pytest.raises(SshError) as caught:
        exchange(port, kem)
    assert complaint in str(caught.value)


@pytest.mark.parametrize(
    ("script", "repeat"),
    [(b"", b""), (HELLO + kexinit(), b""), (b"", b"Welcome\n"), (HELLO, packet(Message.IGNORE))],
    ids=["silence", "no reply", "endless greeting", "endless chatter"],
)
def test_time_out(kem, script, repeat):
    with mock(script, repeat, hang_up=False) as port, pytest.raises(SshError, match="timed out"):
        exchange(port, kem, timeout=0.2)


def test_refused_connection(kem):
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))  # the port is ours, but does not listen
        with pytest.raises(SshError, match=r"127\.0\.0\.1 port \d+: Connection refused"):
            exchange(deaf.getsockname()[1], kem)


def test_failed_generator(kem):
    with pytest.raises(HarnessError, match="keypair failed"):
        ssh.Kem(kem._device, lambda size: b"", None)


@pytest.mark.parametrize("flag", ["--flip=-1", "--flip=8312", "--ssh-port=65536", "--ssh-port=0"])
def test_bad_flags(flag, capsys):
    with pytest.raises(SystemExit):
        ssh._parse([flag])
    assert flag.partition("=")[0] in capsys.readouterr().err.splitlines()[-1]
