#!/usr/bin/env bash
# Installs the last commit in the two ways that a stranger would, deletes the sources, and plays every game.
# Further arguments, such as --debug, go to `cargo install`.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# So that the dependencies are built once.
export CARGO_TARGET_DIR="$project/target"

play_every_game() {
    local home="$scratch/$1-home"
    mkdir "$home"
    (cd "$home" && env -i HOME="$home" PATH="$PATH" "$scratch/$1/bin/puzzlehand" play --seed 1)
}

git clone --quiet "$project" "$scratch/clone"
cargo install --locked --root "$scratch/from-git" --git "file://$scratch/clone" "$@" puzzlehand

(cd "$scratch/clone" && cargo package --locked --no-verify --target-dir "$scratch/clone/target")
tar -xzf "$scratch"/clone/target/package/puzzlehand-*.crate -C "$scratch/clone/target"
cargo install --locked --root "$scratch/from-crate" --path "$scratch"/clone/target/puzzlehand-*/ "$@"

rm -rf "$scratch/clone"
play_every_game from-git
play_every_game from-crate
