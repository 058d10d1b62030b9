# SPDX-License-Identifier: MIT
"""Advice on USB devices that depends on the operating system."""

import platform
import sys

_USBIPD = "WSL sees a USB device only after `usbipd attach --wsl --busid ID` in Windows."
_BRLTTY = (
    "If it is plugged in, brltty may have taken it for a braille display, as on Ubuntu with a\n"
    "CH340: `sudo dmesg | grep brltty` tells. If nobody here needs brltty, remove it and replug."
)


def for_unseen_device(general: str) -> str:
    wsl = _on_linux() and "microsoft" in platform.release().lower()
    return f"{general}\n{_USBIPD}" if wsl else general


def for_unseen_adapter(general: str) -> str:
    general = for_unseen_device(general)
    return f"{general}\n{_BRLTTY}" if _on_linux() else general


def for_forbidden_port(name: str) -> str:
    if _on_linux():
        return "Join its group, as with `sudo usermod -aG dialout $USER`, then log in again."
    return f"`ls -l {name}` shows who may."


def for_busy_port(name: str) -> str:
    command = "fuser -v" if _on_linux() else "lsof"
    return f"Close the terminal or script that holds it: `{command} {name}` names it."


def for_forbidden_probe() -> str:
    if _on_linux():
        return "Its udev rules apply once you replug the board. Join plugdev if they ask it."
    return "Close any debugger that holds it, and replug the board."


def _on_linux() -> bool:
    return sys.platform == "linux"
