#!/usr/bin/env bash
# Times the README's first command from nothing, beside an empty program on the five crates that Fray is built on.
# Fails if Fray takes more than five times as long. Downloads are not timed, and both builds get two cores.
set -euo pipefail
cd "$(dirname "$0")/.."

most=5
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo new --quiet --vcs none "$work/empty"
empty=$work/empty/Cargo.toml
for crate in ratatui crossterm rand serde ron; do
    cargo add --quiet --manifest-path "$empty" "$(cargo pkgid "$crate" | sed 's/.*#//')"
done
cargo add --quiet --manifest-path "$empty" serde --features derive

# Prints the seconds that a release build takes.
seconds_to_build() {
    cargo fetch --quiet --manifest-path "$1"
    local start=$SECONDS
    cargo build --quiet --release --jobs 2 --manifest-path "$1" --target-dir "$(mktemp -d "$work/target.XXXXXX")"
    echo $((SECONDS - start))
}

floor=$(seconds_to_build "$empty")
own=$(seconds_to_build Cargo.toml)
awk "BEGIN { printf \"Fray builds in $own s and the empty program in $floor s: %.1f times, of $most at most\n\", $own / $floor }"
((own <= most * floor))
