# SPDX-License-Identifier: MIT
"""Finds the USB serial adapter, without opening any port."""

from serial.tools import list_ports

from harness.link import advice
from harness.project import FatalError

# FTDI, Prolific, Silicon Labs and WCH. Any other USB port may be a modem or someone's instrument.
_ADAPTER_VENDORS = {0x0403, 0x067B, 0x10C4, 0x1A86}


def find_adapter() -> str:
    adapters = [port.device for port in list_ports.comports() if port.vid in _ADAPTER_VENDORS]
    if len(adapters) == 1:
        return adapters[0]
    problem = "there are several USB serial adapters."
    if not adapters:
        problem = advice.for_unseen_adapter(
            "found no USB serial adapter. Plug one in: the ST-LINK's port is not wired to PA2/PA3."
        )
    raise FatalError(f"{problem}\nName a port with --port, or PORT in config.py.\n{candidates()}")


def candidates() -> str:
    lines = [f"  {port.device}  {port.description}" for port in sorted(list_ports.comports())]
    return "\n".join(["Serial ports:", *lines]) if lines else "This machine shows no serial port."
