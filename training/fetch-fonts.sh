#!/usr/bin/env bash
# Unpacks each Debian package in fonts.txt into a folder of its own under FOLDER. Nothing is installed.
set -euo pipefail

list=$(realpath "$(dirname "$0")/fonts.txt")
mkdir -p "${1:?usage: fetch-fonts.sh FOLDER}"
cd "$1"
while read -r package; do
    if [ ! -d "$package" ]; then
        apt-get download --quiet=2 "$package"
        dpkg-deb --extract "$package"_*.deb "$package"
        rm "$package"_*.deb
    fi
done <"$list"
