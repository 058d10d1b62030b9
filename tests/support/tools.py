# SPDX-License-Identifier: MIT
"""Make, CMake, the compilers and binutils, run as a user would run them."""

import os
import shutil
import subprocess

from harness.project import ROOT

HARD = "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16"
COMPILERS = {"gcc": ["arm-none-eabi-gcc"], "clang": ["clang", "--target=arm-none-eabi"]}

# CMake's options for each cross compiler.
CROSS = ["-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"]
GCC = [*CROSS, "-DCMAKE_C_COMPILER=arm-none-eabi-gcc"]
CLANG = [*CROSS, "-DCMAKE_C_COMPILER=clang", "-DCMAKE_C_COMPILER_TARGET=arm-none-eabi"]
CLANG += [f"-DCMAKE_AR={shutil.which('arm-none-eabi-ar')}"]


class CommandError(Exception):
    """It holds all that the command printed, on one line."""


def attempt(*command, cwd=ROOT, text=None, **variables):
    """`text` is the standard input, and `variables` join the environment."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("MAKE", "GIT_"))}
    options = {"cwd": cwd, "env": inherited | variables, "input": text}
    return subprocess.run(command, text=True, capture_output=True, **options)


def run(*command, **options):
    done = attempt(*command, **options)
    if done.returncode:
        raise CommandError(" ".join((done.stdout + done.stderr).split()))
    return done.stdout.strip()


def dry_run(folder, *variables):
    """What Make would do to build the library in an empty folder."""
    return attempt("make", "-n", "lib", f"BUILD={folder}", *variables)


def configure(source, folder, *options):
    quiet = "-DCMAKE_RULE_MESSAGES=OFF"  # Each message would cost a process.
    run("cmake", "-S", source, "-B", folder, quiet, *options)


def cmake(source, folder, *options):
    configure(source, folder, *options)
    run("cmake", "--build", folder)


def copy_of_checkout(folder):
    unwanted = shutil.ignore_patterns(".*", "build", "bin", "__pycache__")
    return shutil.copytree(ROOT, folder / "checkout", ignore=unwanted)


def includes(impl):
    return [f"-I{folder}" for folder in impl.includes]


def disassembly(*paths):
    listing = run("arm-none-eabi-objdump", "-dr", "--no-show-raw-insn", *paths)
    assert "Disassembly of section" in listing
    return listing


def symbols(path, nm="arm-none-eabi-nm"):
    """Pairs of a name and its section."""
    rows = [line.split("|") for line in run(nm, "--format=sysv", path).splitlines()]
    return {(row[0].strip(), row[-1].strip()) for row in rows if len(row) == 7}


def undefined(pairs):
    return {name for name, _ in pairs} - {name for name, section in pairs if section != "*UND*"}
