#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
cd "$(dirname "$0")"

# Installs packages, unless they are there already.
install() {
  dpkg -s "$@" >/dev/null 2>&1 || { apt-get update && apt-get install -y "$@"; }
}

# The assignment's commands need these. Add any library that learners may use.
TOOLCHAINS

# If the course's copy of fleetcheck does not run on this system, fleetcheck is built from source.
FLEETCHECK_GIT="SOURCE_URL"
FLEETCHECK_COMMIT="SOURCE_COMMIT"
if ! { chmod +x bin/fleetcheck && bin/fleetcheck --version; }; then
  if [ -z "$FLEETCHECK_GIT" ]; then
    echo "Put a Linux build of fleetcheck at bin/fleetcheck, or fill in FLEETCHECK_GIT in setup.sh." >&2
    exit 1
  fi
  install build-essential curl git
  curl --proto =https -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
  ~/.cargo/bin/cargo install --locked --force --root . --git "$FLEETCHECK_GIT" --rev "$FLEETCHECK_COMMIT" fleetcheck
fi
