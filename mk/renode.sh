#!/bin/sh
# SPDX-License-Identifier: MIT
# Usage: renode.sh FOLDER VERSION
# Installs conda-forge's Renode in FOLDER, unless it is there or the user has one on PATH.
set -eu

folder=$1 package=renode-cli=$2
marker=$folder/$2.installed

if command -v renode >/dev/null || [ -f "$marker" ]; then
    exit 0
fi
if ! command -v micromamba >/dev/null; then
    echo "Renode is missing. Put Renode $2 on PATH as renode, or install micromamba," >&2
    echo "with which this project fetches $package from conda-forge." >&2
    exit 1
fi

echo "Installing $package from conda-forge in $folder (about 1 GB)." >&2
rm -rf "$folder" # another version, or an interrupted installation
micromamba create --quiet --yes --prefix "$PWD/$folder" \
    --override-channels --channel conda-forge "$package"
touch "$marker"
