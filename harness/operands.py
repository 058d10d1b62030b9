"""Random values for the inputs that no operation makes for another."""

import struct
from collections.abc import Callable
from random import Random

from harness.device import Device
from harness.manifest import Scheme


def ntru_operand(scheme: Scheme, name: str, size: int, rng: Random) -> bytes:
    """a and b are polynomials mod q, t is a ternary one, and all else is bytes."""
    params = scheme.params
    if name not in ("a", "b", "t"):
        return rng.randbytes(size)
    layout, values = ("b", range(-1, 2)) if name == "t" else ("H", range(1 << params["NTRU_LOG_Q"]))
    coefficients = rng.choices(values, k=params["NTRU_N"])
    return struct.pack(f"<{len(coefficients)}{layout}", *coefficients).ljust(size, b"\0")


BY_FAMILY: dict[str, Callable[[Scheme, str, int, Random], bytes]] = {"ntru": ntru_operand}


def draw(device: Device, rng: Random) -> dict[str, bytes]:
    """A value for each input of the device's operations that is the output of none."""
    scheme, operations = device.impl.scheme, device.operations.values()
    sizes = {name: size for operation in operations for name, size in operation.inputs.items()}
    made = {name for operation in operations for name in operation.outputs}
    operand = BY_FAMILY[scheme.family]
    return {
        name: operand(scheme, name, size, rng) for name, size in sizes.items() if name not in made
    }
