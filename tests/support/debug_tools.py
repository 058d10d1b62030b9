# SPDX-License-Identifier: MIT
"""Stand-ins for stlink 1.7.0 and 1.8.0 and for OpenOCD 0.11.0 and 0.12.0, which do to the chips
what those versions' sources say. Each takes its arguments and folder, and gives status and text."""

from collections.abc import Callable
from dataclasses import dataclass

IDCODE, CPUID, FLASH_BASE = 0xE0042000, 0xE000ED00, 0x8000000
CORTEX_M0, CORTEX_M3, CORTEX_M4 = 0x410CC200, 0x412FC230, 0x410FC241


@dataclass
class StLink:
    """A probe, and the debug state of the chip behind it."""

    serial: str = "066EFF515055657867122841"
    binary_serial: bool = False  # as old probes have
    forbidden: bool = False
    wired: bool = True
    idcode: int = 0x10076413
    cpuid: int = CORTEX_M4
    shuts_out: bool = False  # whether the firmware, while it runs, keeps the probe away
    image: bytes | None = None  # what has been written
    on_boot: Callable[[], None] = lambda: None
    debugging: bool = False  # DHCSR.C_DEBUGEN
    catches_reset: bool = False  # DEMCR.VC_CORERESET
    halted: bool = False
    resets: int = 0

    def connect(self, under_reset):
        return self.wired and (under_reset or self.halted or not self.shuts_out)

    def reset(self):
        """Also the RESET button, which clears neither debug register."""
        self.resets += 1
        self.halted = self.debugging and self.catches_reset
        if not self.halted:
            self.on_boot()

    def reset_and_halt(self):
        self.debugging = self.catches_reset = True
        self.reset()

    def resume(self):
        if self.halted:
            self.halted = False
            self.on_boot()

    def read(self, address):
        if address == IDCODE and self.cpuid == CORTEX_M0:
            return 0  # these chips keep it elsewhere
        return {IDCODE: self.idcode, CPUID: self.cpuid}.get(address, 0)


class Tools:
    def __init__(self, probes):
        self.probes = probes
        self.stlink, self.openocd = "1.8.0", "0.12.0"
        self.logs_serials = True  # as OpenOCD's debug log does so far
        self.writes = []  # the serial number, and whether under reset, of each try
        self.write_errors = []  # what the next tries fail with
        self.after_listing = lambda: None

    def run(self, program, arguments, folder):
        tool = {"st-info": self._st_info, "st-flash": self._st_flash, "openocd": self._openocd}
        said = []
        return tool[program](arguments, folder, said.append), "\n".join(said)

    def _st_info(self, arguments, folder, say):
        assert arguments[0] == "--probe"
        assert set(arguments[1:]) <= {"--hot-plug", "--connect-under-reset"}
        found = []
        for probe in self.probes:
            if probe.forbidden:
                say("ERROR usb.c: Could not open USB device 0x0483:0x374b, access error.")
                break
            found.append((probe, self._stlink_connect(probe, arguments)))
        say(f"Found {len(found)} stlink programmers")
        digits, label = (4, "descr:   ") if self.stlink == "1.7.0" else (3, "dev-type:")
        for number, (probe, chip) in enumerate(found, 1):
            if len(found) > 1:
                say(f"{number}.")
            say(f"  version:    V2J27S7\n  serial:     {probe.serial}")
            say(f"  flash:      {bool(chip) << 20} (pagesize: {bool(chip) << 14})")
            say(f"  sram:       {bool(chip) * 196608}\n  chipid:     0x{chip:0{digits}x}")
            if chip:
                say(f"  {label}   F4xx")
        self.after_listing()
        return 0

    def _stlink_connect(self, probe, arguments):
        under_reset = "--connect-under-reset" in arguments
        if not probe.connect(under_reset):
            return 0
        if under_reset:
            probe.reset_and_halt()
        elif "--hot-plug" not in arguments:
            probe.reset()
        chip = probe.idcode & 0xFFF
        return 0x413 if (chip, probe.cpuid) == (0x411, CORTEX_M4) else chip

    def _st_flash(self, arguments, folder, say):
        say(f"st-flash {self.stlink}")
        serial = arguments[arguments.index("--serial") + 1] if "--serial" in arguments else None
        usable = [p for p in self.probes if not p.forbidden and serial in (None, p.serial)]
        if not usable:
            say("WARN usb.c: Couldn't find any ST-Link devices")
            return 255
        probe = usable[-1]  # it searches from the end of the list
        verb = "write" if "write" in arguments else "read"
        file, address, *size = arguments[arguments.index(verb) + 1 :]
        if verb == "write" and self._write_fails(serial, "--connect-under-reset" in arguments, say):
            return 255
        if not self._stlink_connect(probe, arguments):
            say("Failed to connect to target")
            return 255
        probe.debugging = True
        if verb == "write":
            self._write(probe, folder / file, address)
        else:
            (folder / file).write_bytes(probe.read(int(address, 0)).to_bytes(int(*size), "little"))
        if "--reset" in arguments:
            probe.reset()
        probe.resume()
        probe.debugging = self.stlink == "1.8.0" and "--reset" in arguments
        return 0

    def _write_fails(self, serial, under_reset, say):
        self.writes.append((serial, under_reset))
        if fails := bool(self.write_errors):
            say(self.write_errors.pop(0))
        return fails

    def _write(self, probe, file, address):
        assert int(address, 0) == FLASH_BASE
        probe.image, probe.shuts_out, probe.halted = file.read_bytes(), False, True
        probe.resume()

    def _openocd(self, arguments, folder, say):
        say(f"Open On-Chip Debugger {self.openocd}\nLicensed under GNU GPL v2")
        if arguments == ["--version"]:
            return 0
        debug = "-d3" in arguments and self.logs_serials
        assert arguments[arguments.index("-f") + 1] == "board/stm32f4discovery.cfg"
        commands = [arguments[at + 1] for at, word in enumerate(arguments) if word == "-c"]
        serial, under_reset, probe = None, False, None
        for command in commands:
            words = command.split()
            if words[0] in ("init", "program") and not probe:
                probe = self._openocd_init(serial, under_reset, debug, say)
                if not probe:
                    return 1
            match words:
                case ["adapter", "serial", _] if self.openocd == "0.11.0":
                    say(f'invalid subcommand "{command.partition(" ")[2]}"')
                    return 1
                case ["adapter", "serial", word] | ["hla_serial", word]:
                    serial = word.strip("{}")
                case ["reset_config", "connect_assert_srst"]:
                    under_reset = True
                case ["init"]:
                    held = under_reset
                case ["reset", "halt"]:
                    probe.reset_and_halt()
                    held = False
                case ["reset", "run"]:
                    probe.catches_reset = False
                    probe.reset()
                case ["mdw", address]:
                    say(f"{address.lower()}: {0 if held else probe.read(int(address, 0)):08x} \n")
                case ["program", file, "verify", "reset", "exit", address]:
                    if self._write_fails(serial, under_reset, say):
                        return 1
                    self._write(probe, folder / file, address)
                    probe.catches_reset = False
                    probe.reset()
                    return 0
                case ["shutdown"]:
                    return 0
                case _:
                    say(f'invalid command name "{words[0]}"')
                    return 1
        raise AssertionError("OpenOCD would now wait for a debugger")

    def _openocd_init(self, serial, under_reset, debug, say):
        for probe in self.probes:
            if probe.forbidden:
                say("Error: libusb_open() failed with LIBUSB_ERROR_ACCESS")
            elif serial in (None, probe.serial):
                break
            elif debug:
                for kind, text in _descriptors(probe):
                    found = f"Debug: 9 2 libusb_helper.c: Device {kind} number '{text}'"
                    say(f"{found} doesn't match requested serial '{serial}'")
        else:
            say("Error: open failed")
            self.after_listing()
            return None
        if not probe.connect(under_reset):
            say("Error: init mode failed (unable to connect to the target)")
            return None
        if probe.cpuid == CORTEX_M0:
            say("Warn : UNEXPECTED idcode: 0x0bb11477\nError: expected 1 of 1: 0x2ba01477")
            return None
        probe.debugging = True
        return probe


def _descriptors(probe):
    if not probe.binary_serial:
        return [("serial", probe.serial)]
    text = "".join(chr(byte) if byte < 0x80 else "?" for byte in bytes.fromhex(probe.serial))
    return [("serial", text), ("alternate serial", probe.serial)]
