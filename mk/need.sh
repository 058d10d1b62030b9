#!/bin/sh
# SPDX-License-Identifier: MIT
# Usage: need.sh PACKAGE...
# Makes sure that what these Debian packages provide is present, however it was installed.
set -eu

has_header() {
    echo "#include <$2>" | $1 -E -xc - >/dev/null 2>&1
}

present() {
    case $1 in
    gcc) has_header "${CC:-cc}" stdio.h ;;
    g++) command -v c++ >/dev/null ;;
    gcc-arm-none-eabi) command -v arm-none-eabi-gcc >/dev/null ;;
    libnewlib-arm-none-eabi) has_header arm-none-eabi-gcc string.h ;;
    gcc-aarch64-linux-gnu) command -v aarch64-linux-gnu-gcc >/dev/null ;;
    libc6-dev-arm64-cross) has_header aarch64-linux-gnu-gcc string.h ;;
    gcc-avr) command -v avr-gcc >/dev/null ;;
    avr-libc) has_header avr-gcc string.h ;;
    libsimavr-dev) has_header "${CC:-cc}" simavr/sim_avr.h ;;
    qemu-user) command -v qemu-aarch64 >/dev/null ;;
    llvm) command -v llvm-mca >/dev/null ;;
    stlink-tools) command -v st-flash >/dev/null ;;
    default-jdk-headless) command -v javac >/dev/null ;;
    maven) command -v mvn >/dev/null ;;
    binutils) command -v addr2line >/dev/null ;;
    valgrind) command -v valgrind >/dev/null && has_header "${CC:-cc}" valgrind/memcheck.h ;;
    lld) command -v ld.lld >/dev/null ;;
    clang | cmake | git | openocd | pkg-config | qemu-system-arm) command -v "$1" >/dev/null ;;
    python3-venv) python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null ;;
    *) fail "need.sh does not know the package $1." ;;
    esac
}

purpose() {
    case $1 in
    gcc) echo "a C compiler for this machine" ;;
    g++) echo "a C++ compiler for this machine" ;;
    gcc-arm-none-eabi) echo "arm-none-eabi-gcc" ;;
    libnewlib-arm-none-eabi) echo "newlib for arm-none-eabi-gcc" ;;
    gcc-aarch64-linux-gnu) echo "aarch64-linux-gnu-gcc" ;;
    libc6-dev-arm64-cross) echo "the C library for aarch64-linux-gnu-gcc" ;;
    gcc-avr) echo "avr-gcc" ;;
    avr-libc) echo "the C library for avr-gcc" ;;
    libsimavr-dev) echo "simavr, with its headers" ;;
    qemu-user) echo "QEMU, for AArch64 and x86-64 programs" ;;
    llvm) echo "llvm-mca" ;;
    stlink-tools) echo "st-flash" ;;
    openocd) echo "OpenOCD" ;;
    qemu-system-arm) echo "QEMU, for 32-bit Arm machines" ;;
    clang) echo "Clang" ;;
    lld) echo "Clang's linker" ;;
    binutils) echo "addr2line" ;;
    valgrind) echo "Valgrind, with its headers" ;;
    cmake) echo "CMake" ;;
    pkg-config) echo "pkg-config" ;;
    git) echo "Git" ;;
    default-jdk-headless) echo "a JDK, version 11 or later" ;;
    maven) echo "Maven" ;;
    python3-venv) echo "Python 3.10 or later, with venv and pip" ;;
    esac
}

fail() {
    echo "$1" >&2
    exit 1
}

# Sets $missing, and lists it. Succeeds if anything is missing.
find_missing() {
    missing=
    for package; do
        present "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 1
    echo "Missing:" >&2
    for package in $missing; do
        printf '  %-24s %s\n' "$package" "$(purpose "$package")" >&2
    done
}

find_missing "$@" || exit 0
command -v apt-get >/dev/null ||
    fail "Those are Debian's names. Install this system's equivalents, as docs/scripts.md lists them."

by_hand="As root, run: apt-get install$missing"
sudo=
if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || fail "$by_hand"
    sudo=sudo
fi
if [ -t 0 ]; then
    printf 'Install them with %s? [Y/n] ' "${sudo:+sudo }apt-get" >&2
    read -r answer || answer=no
    case $answer in
    "" | [Yy]*) ;;
    *) fail "Nothing was installed. $by_hand" ;;
    esac
elif [ -n "$sudo" ]; then
    sudo="sudo -n" # nobody is there to give a password
fi

# One unreachable source fails the update, though the others may hold all that we need.
$sudo apt-get update -qq || true
# Of the recommended packages only libc's headers matter; the others include 2 GB of C++ libraries.
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 $missing libc6-dev || fail "The installation failed. $by_hand"

! find_missing "$@" || fail "This system's packages do not provide the above."
