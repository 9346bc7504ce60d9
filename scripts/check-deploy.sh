#!/usr/bin/env bash
# Validates the compose files, the workflows and the systemd units. It needs no container engine and starts nothing.
set -euo pipefail
cd "$(dirname "$0")/.."

compose=(docker compose)
docker compose version >/dev/null 2>&1 || compose=(docker-compose)
"${compose[@]}" -f docker-compose.yml config --quiet
with_grid=$(TZ=Europe/Paris IMAGE=my-own-image "${compose[@]}" -f docker-compose.yml -f docker-compose.grid.yml config)

fail() {
    echo "$1" >&2
    exit 1
}

[ "$(sed -n '/^services:/,/^[a-z]/p' <<<"$with_grid" | grep -c 'TZ: Europe/Paris')" = 3 ] ||
    fail "TZ must reach puzzlehand and both kinds of node."
grep -q 'image: my-own-image' <<<"$with_grid" || fail "IMAGE must name the image."

# Docker runs an instruction again only if it or one above it has changed.
comes_first() { [[ $(grep -m 1 -e "$1" -e "$2" Dockerfile) = *"$1"* ]]; }
comes_first 'cargo build' 'COPY src' || fail "The dependencies must be built before the source is copied."
comes_first 'bookworm-security/InRelease' 'apt-get install' || fail "A security fix must lead to a new Chromium."

if command -v actionlint >/dev/null; then
    actionlint .github/workflows/*.yml
else
    echo "The workflows were not checked: there is no actionlint." >&2
fi

if ! command -v systemd-analyze >/dev/null; then
    echo "The systemd units were not checked: there is no systemd-analyze." >&2
    exit
fi

# systemd-analyze wants the program to be installed, so it gets copies that name another.
units=$(mktemp -d)
trap 'rm -rf "$units"' EXIT
for unit in deploy/*.service deploy/*.timer; do
    sed 's|=/usr/local/bin/puzzlehand |=/bin/true |' "$unit" >"$units/${unit##*/}"
done
# It only warns of a misspelt key or a bad value, and may also warn about the system's own units.
if ! report=$(systemd-analyze verify "$units"/* 2>&1) || [[ $report = *puzzlehand* ]]; then
    echo "${report//$units/deploy}" >&2
    exit 1
fi
