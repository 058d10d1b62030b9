#!/bin/sh
# SPDX-License-Identifier: MIT
# Usage: sshd.sh FOLDER
# Unpacks Debian's OpenSSH server in FOLDER, unless it is there or the system has one. Installing
# the package would start a server for the whole machine. This runs none of its scripts, and needs
# no root.
set -eu

folder=$1 package=openssh-server

fail() {
    echo "$1" >&2
    exit 1
}

if [ -x "$folder/sshd" ] || command -v sshd >/dev/null || [ -x /usr/sbin/sshd ]; then
    exit 0
fi
command -v apt-get >/dev/null ||
    fail "OpenSSH's server is missing. Put sshd, version 8.5 or later, on PATH. It need not run."

echo "Unpacking $package in $folder. Nothing is installed or started." >&2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/debs"
if [ "$(id -u)" = 0 ]; then
    chown _apt "$work" "$work/debs" # for root, this user does the downloading
fi

# With an index of our own, since the system's may be stale or absent.
apt() {
    (cd "$work/debs" && apt-get -qq -o Dir::State::lists="$work/lists" -o Dir::Cache="$work" "$@")
}

# One unreachable source fails the update, though the others may hold all that we need.
apt update || true
# A line for a package that is merely out of date has its old version in brackets.
missing_libraries=$(apt install --simulate --no-install-recommends $package |
    sed -n 's/^Inst \(lib[^ ]*\) (.*/\1/p')
apt download $package $missing_libraries || fail "The download of $package failed."
for deb in "$work"/debs/*.deb; do
    dpkg-deb --extract "$deb" "$work/root"
done

# Since version 9.8 the server is several programs. The folder appears only when it is complete.
rm -rf "$folder" "$folder.new"
mkdir -p "$folder.new"
find "$work/root" \( -path '*/sbin/sshd' -o -path '*/openssh/sshd-*' -o -name 'lib*.so.*' \) \
    -exec cp -t "$folder.new" {} +
mv "$folder.new" "$folder"
