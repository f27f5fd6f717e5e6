#!/usr/bin/env bash
# Fuzzes parsers: tools/fuzz.sh [SECONDS_EACH [TARGET...]]. Needs `cargo install cargo-fuzz`.
# An input that finds a fault is left in fuzz/finds, where `cargo test` replays it: mend the fault, and name the file.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-120}
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || targets=(fuzz/finds/*)

for target in "${targets[@]##*/}"; do
    mkdir -p "fuzz/corpus/$target"
    # Fray has no unsafe code, so it needs no sanitizer, and so no nightly compiler.
    PARSER=$target cargo fuzz run --sanitizer none --debug-assertions parsers "fuzz/corpus/$target" "fuzz/finds/$target" -- \
        -max_total_time="$seconds" -timeout=10 -rss_limit_mb=1024 -artifact_prefix="fuzz/finds/$target/" -print_final_stats=1
done
