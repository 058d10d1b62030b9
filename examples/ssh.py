# SPDX-License-Identifier: MIT
"""Agree on a key with an SSH server by sntrup761x25519-sha512 (RFC 9941), with the KEM in the
firmware. It stops once the server has signed the exchange, and does not log in."""

import argparse
import os
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256, sha512

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

import config
from examples.ssh_wire import Connection, Fields, Message, SshError, connect, printable, strings
from harness.commands.launcher import launch
from harness.commands.options import resolve
from harness.commands.parsers import add_serial_options, positive
from harness.families.functions import Source
from harness.link.device import Device
from harness.project import HarnessError
from harness.project.settings import CLOCKS
from harness.targets import TARGETS
from harness.targets.flashers import FLASHERS

SCHEME, IMAGE = "sntrup761", "test"
CIPHERTEXT_BYTES = 1039
POINT_BYTES = 32
SIGNATURE_BYTES = 64
COOKIE_BYTES = 16

VERSION = b"SSH-2.0-ntru_m4"
ED25519 = b"ssh-ed25519"
_CIPHERS = b"aes128-ctr,aes256-ctr,aes256-gcm@openssh.com,chacha20-poly1305@openssh.com"
_MACS = b"hmac-sha2-256,hmac-sha2-512,hmac-sha2-256-etm@openssh.com,hmac-sha2-512-etm@openssh.com"

# KEXINIT's lists, in order. Only the first two are used, but a server insists on agreeing on all.
OFFER = [
    ("key exchange", b"sntrup761x25519-sha512,sntrup761x25519-sha512@openssh.com"),
    ("host key algorithm", ED25519),
    *2 * [("cipher", _CIPHERS)],
    *2 * [("MAC", _MACS)],
    *2 * [("compression", b"none")],
]


class Kem:
    """The firmware's half, for one exchange."""

    def __init__(self, device: Device, random: Source | None, flip: int | None) -> None:
        self._device, self._random, self._flip = device, random, flip
        keys = self._call("keypair")
        self.public_key, self._secret_key = keys["pk"], keys["sk"]

    def decapsulate(self, ciphertext: bytes) -> bytes:
        # The exchange hash keeps the true ciphertext, so only the KEM's answer can spoil it.
        given = bytearray(ciphertext)
        if self._flip is not None:
            given[self._flip // 8] ^= 1 << self._flip % 8
        return self._call("dec", ct=bytes(given), sk=self._secret_key)["ss"]

    def _call(self, name: str, **inputs: bytes) -> dict[str, bytes]:
        result = self._device.call(name, inputs, self._random)
        if result.returned:
            raise HarnessError(f"the firmware's {name} failed, and returned {result.returned}")
        return result.outputs


def exchange(server: Connection, kem: Kem, expected_fingerprint: str | None) -> None:
    """Returns only if the server has signed a hash of the same secret as ours."""
    server_version = server.swap_versions(VERSION)
    print(f"server: {printable(server_version)}")
    offers = _negotiate(server)

    x25519 = X25519PrivateKey.generate()
    our_share = kem.public_key + x25519.public_key().public_bytes_raw()
    server.send(Message.KEX_ECDH_INIT, strings(our_share))
    reply = Fields("reply", server.receive(Message.KEX_ECDH_REPLY))
    host_key, their_share, signature = reply.string(), reply.string(), reply.string()
    reply.end()

    fingerprint = "SHA256:" + b64encode(sha256(host_key).digest()).decode().rstrip("=")
    print(f"host key: {fingerprint}" + ("" if expected_fingerprint else " (not checked)"))
    if expected_fingerprint not in (None, fingerprint):
        raise SshError(f"the host key is {fingerprint}, not {expected_fingerprint}")

    secret = _shared_secret(their_share, kem, x25519)
    transcript = strings(VERSION, server_version, *offers, host_key, our_share, their_share, secret)
    _verify(host_key, signature, sha512(transcript).digest())
    server.receive(Message.NEWKEYS)
    server.send(Message.NEWKEYS)
    print("the server's signature verifies: both sides hold the same key")


def _negotiate(server: Connection) -> list[bytes]:
    """Returns both KEXINIT messages, ours first."""
    lists = strings(*(names for _, names in OFFER), b"", b"")  # no languages
    ours = os.urandom(COOKIE_BYTES) + lists + bytes(5)  # no guessed packet, and a reserved word
    server.send(Message.KEXINIT, ours)
    theirs = server.receive(Message.KEXINIT)

    fields = Fields("KEXINIT", theirs)
    fields.take(COOKIE_BYTES)
    chosen = [_choose(what, names, fields.string()) for what, names in OFFER]
    print(f"key exchange: {chosen[0].decode()}")
    return [bytes([Message.KEXINIT]) + body for body in (ours, theirs)]


def _choose(what: str, ours: bytes, theirs: bytes) -> bytes:
    for name in ours.split(b","):
        if name in theirs.split(b","):
            return name
    raise SshError(f"no {what} in common.\nOurs: {ours.decode()}\nTheirs: {printable(theirs)}")


def _shared_secret(their_share: bytes, kem: Kem, x25519: X25519PrivateKey) -> bytes:
    fields = Fields("key share", their_share)
    ciphertext, point = fields.take(CIPHERTEXT_BYTES), fields.take(POINT_BYTES)
    fields.end()
    try:
        classical = x25519.exchange(X25519PublicKey.from_public_bytes(point))
    except ValueError:
        raise SshError("the server's X25519 point has a small order") from None
    return sha512(kem.decapsulate(ciphertext) + classical).digest()


def _verify(host_key: bytes, signature: bytes, exchange_hash: bytes) -> None:
    key = Ed25519PublicKey.from_public_bytes(_unwrap("host key", host_key, POINT_BYTES))
    try:
        key.verify(_unwrap("signature", signature, SIGNATURE_BYTES), exchange_hash)
    except InvalidSignature:
        raise SshError("the server's signature over the exchange hash does not verify") from None


def _unwrap(what: str, blob: bytes, size: int) -> bytes:
    """RFC 8709 puts the algorithm's name before a key or a signature."""
    value = blob[-size:]
    if blob != strings(ED25519, value):
        raise SshError(f"the server's {what} is not of the form {ED25519.decode()}")
    return value


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("host", nargs="?", default="127.0.0.1", help="(default: %(default)s)")
    parser.add_argument("-p", "--ssh-port", type=positive, default=22, metavar="PORT")
    parser.add_argument(
        "--ssh-timeout",
        type=positive,
        default=10,
        metavar="SECONDS",
        help="how long to wait for each of the server's messages (default: %(default)s)",
    )
    parser.add_argument("--expect", metavar="SHA256:...", help="refuse any other host key")
    parser.add_argument("--flip", type=int, metavar="BIT", help="damage this ciphertext bit")
    parser.add_argument("--impl", help="(default: the fastest that the target runs)")
    parser.add_argument("--target", choices=TARGETS, default=config.TARGET)
    parser.add_argument("--clock", type=int, choices=CLOCKS, default=config.CLOCK, help="in MHz")
    parser.add_argument("--flasher", choices=FLASHERS, default=config.FLASHER)
    parser.add_argument("--probe", default=config.PROBE, help="which ST-LINK, if there are several")
    add_serial_options(parser)
    parser.set_defaults(tuned=False)
    options = parser.parse_args(arguments)
    if options.ssh_port >= 1 << 16:
        parser.error("--ssh-port must be below 65536")
    if options.flip is not None and not 0 <= options.flip < 8 * CIPHERTEXT_BYTES:
        parser.error(f"--flip must be from 0 to {8 * CIPHERTEXT_BYTES - 1}")
    return options


def main(arguments: Sequence[str]) -> int:
    options = _parse(arguments)
    options.names = [f"{SCHEME}/{options.impl}" if options.impl else SCHEME]
    target, (impl, *_) = resolve(options)
    target.build([impl])
    print(f"firmware: {impl} on {target.name}")
    # An emulated chip's random numbers are predictable, so it gets this machine's.
    random = None if target.name == "board" else os.urandom
    with target.open(impl, IMAGE, config.SEED) as port:
        kem = Kem(Device(port, impl, IMAGE), random, options.flip)
        with connect(options.host, options.ssh_port, options.ssh_timeout) as server:
            exchange(server, kem, options.expect)
    return 0


if __name__ == "__main__":
    launch("examples.ssh")
