#!/usr/bin/env bash
# On Linux, checks that Fray compiles for macOS, then builds it for Windows and runs its tests under Wine.
# Arguments go to `cargo test`. On Debian it installs Wine and MinGW if they are missing.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$PWD/target/other-systems
mkdir -p "$work"

if ! command -v wine >/dev/null || ! command -v x86_64-w64-mingw32-gcc >/dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update --quiet
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends \
        wine wine64 gcc-mingw-w64-x86-64-win32
fi

# The standard library is built from its source for each system. That is rustup's rust-src, or else conda-forge's.
library=lib/rustlib/src/rust/library
if [ ! -d "$(rustc --print sysroot)/$library" ]; then
    version=$(rustc --version | cut -d' ' -f2)
    source=$work/rust-src-$version
    if ! command -v micromamba >/dev/null; then
        echo "The source of Rust's standard library is missing: run \`rustup component add rust-src\`." >&2
        exit 1
    fi
    [ -d "$source/$library" ] || micromamba create --quiet --yes --prefix "$source" --channel conda-forge --no-deps "rust-src=$version"
    export __CARGO_TESTS_ONLY_SRC_ROOT=$source/$library
fi
export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$work

cargo check --locked -Zbuild-std --all-targets --target aarch64-apple-darwin

# No .NET or browser is wanted, and Wine would stop to offer them.
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
trap 'wineserver --kill || true' EXIT
wineboot --init

# Rust takes its random numbers from a library that Wine 8 lacks. Without it, a program exits with 53 and no message.
random_numbers=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$random_numbers" ] || x86_64-w64-mingw32-gcc -shared -o "$random_numbers" -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID bytes, ULONG length);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) { return SystemFunction036(bytes, length); }
C

CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine cargo test --locked -Zbuild-std --target x86_64-pc-windows-gnu "$@"
