# SPDX-License-Identifier: MIT
"""Marks an image, so that its handshake tells it from every other build."""

from hashlib import sha256

from harness.project import HarnessError

_LABEL, _DIGITS = "stamp:", 16
_BLANK = (_LABEL + "-" * _DIGITS).encode()


def stamped(image: bytes) -> tuple[bytes, str]:
    """The image with its own hash in place of the blank, and the stamp that it will report."""
    if image.count(_BLANK) != 1:
        raise HarnessError("the image has no place for its stamp: run `make clean`")
    stamp = _LABEL + sha256(image).hexdigest()[:_DIGITS]
    return image.replace(_BLANK, stamp.encode()), stamp
