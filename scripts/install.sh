#!/usr/bin/env bash
# Installs whatever is missing of the named groups: build, chrome, firefox, lint.
# It does so on Debian and Ubuntu. Elsewhere it says what to install, and fails.
set -euo pipefail

PATH="$PATH:/snap/bin:${CARGO_HOME:-$HOME/.cargo}/bin"
packages=()
snaps=()
missing=()
needs_geckodriver=false

system=other
if command -v apt-get >/dev/null; then
    system=debian
    if grep -qsi ubuntu /etc/os-release; then system=ubuntu; fi
fi

have() {
    local program
    for program in "$@"; do
        if command -v "$program" >/dev/null; then return 0; fi
    done
    return 1
}

# need DESCRIPTION PACKAGE…
need() {
    missing+=("$1")
    packages+=("${@:2}")
}

# Ubuntu ships its browsers only as snaps, each with its driver inside.
# need_browser DESCRIPTION SNAP PACKAGE…
need_browser() {
    if [ "$system" = ubuntu ]; then
        missing+=("$1")
        snaps+=("$2")
    else
        need "$1" "${@:3}"
    fi
}

check_build() {
    if ! have cargo; then
        echo "Rust is missing. Install it with rustup (https://rustup.rs), then try again." >&2
        exit 1
    fi
    have cc || need "a C compiler (gcc or clang)" build-essential
    [ "$system" = other ] || [ -d /usr/share/ca-certificates ] || need "CA certificates" ca-certificates
}

check_chrome() {
    if ! have chromium chromium-browser google-chrome google-chrome-stable "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" ||
        ! have chromedriver chromium.chromedriver; then
        need_browser "Chromium or Chrome, and the ChromeDriver of the same version" chromium chromium chromium-driver
    fi
    [ "$system" = other ] || [ -d /usr/share/fonts/truetype/liberation ] || need "the Liberation fonts" fonts-liberation
}

check_firefox() {
    have firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox || need_browser Firefox firefox firefox-esr
    have geckodriver || needs_geckodriver=true
}

check_lint() {
    have shellcheck || need ShellCheck shellcheck
    have eslint || need "ESLint 6 to 8" eslint
    have tsc || need TypeScript node-typescript
    cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
    cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
}

give_up() {
    {
        echo "$1 Install these, then try again:"
        printf '  - %s\n' "${missing[@]}"
        echo "The browsers and their drivers are, with"
        echo "  Homebrew: brew install --cask google-chrome chromedriver firefox && brew install geckodriver"
        echo "  dnf:      dnf install gcc chromium chromedriver firefox liberation-sans-fonts"
        echo "  pacman:   pacman -S base-devel chromium firefox geckodriver ttf-liberation"
    } >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        give_up "Installing needs root, and there is no sudo to run: $*."
    fi
}

for group in "$@"; do "check_$group"; done

if [ ${#missing[@]} -gt 0 ]; then
    [ "$system" != other ] || give_up "This is not Debian or Ubuntu."
    printf 'Installing %s\n' "${missing[@]}" >&2
    if [ ${#packages[@]} -gt 0 ]; then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
    fi
    for snap in "${snaps[@]}"; do
        have snap || give_up "Ubuntu ships its browsers as snaps, and snapd is not here."
        as_root snap install "$snap"
    done
fi

# Debian has no package of it.
if $needs_geckodriver && ! have geckodriver; then cargo install geckodriver --locked; fi
