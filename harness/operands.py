"""Random values for the inputs that no operation makes for another."""

import struct
from collections.abc import Callable
from random import Random

from harness.device import Device


def ntru_operands(device: Device, rng: Random) -> dict[str, bytes]:
    params = device.impl.scheme.params
    sizes = {name: size for op in device.operations.values() for name, size in op.inputs.items()}

    def polynomial(name: str, layout: str, values: range) -> bytes:
        coefficients = rng.choices(values, k=params["NTRU_N"])
        return struct.pack(f"<{len(coefficients)}{layout}", *coefficients).ljust(sizes[name], b"\0")

    residues = range(1 << params["NTRU_LOG_Q"])
    return {
        "coins": rng.randbytes(sizes["coins"]),
        "a": polynomial("a", "H", residues),
        "b": polynomial("b", "H", residues),
        "t": polynomial("t", "b", range(-1, 2)),
    }


BY_FAMILY: dict[str, Callable[[Device, Random], dict[str, bytes]]] = {"ntru": ntru_operands}
