# shellcheck shell=bash
# Finds or installs the tools that ./run needs. They go into the user's cache, not into the checkout.

RUST=1.96.0
LEAST_RUST_MINOR=94
TRUNK=0.21.14
WASM_BINDGEN=0.2.129
RUFF=0.17.8
CARGO_DENY=0.19.0
CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/retile"
CONDA_RUST="$CACHE/rust-$RUST"
export PATH="$CACHE/tools/bin:$PATH:$HOME/.cargo/bin:$CACHE/python/bin:$CACHE/cargo-deny-$CARGO_DENY/bin"

have() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 1
}

rust_will_do() {
  have rustc && [ "$(rustc --version | cut -d. -f2)" -ge "$LEAST_RUST_MINOR" ] &&
    [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]
}

# A Rust that has the wasm target: the one that is there, else from conda-forge, else from rustup.
need_rust() {
  if rust_will_do; then
    return
  elif [ -x "$CONDA_RUST/bin/trunk" ] || have micromamba; then
    [ -x "$CONDA_RUST/bin/trunk" ] || micromamba create -y -q -p "$CONDA_RUST" -c conda-forge \
      "rust=$RUST" "rust-std-wasm32-unknown-unknown=$RUST" "trunk=$TRUNK" binaryen
    export PATH="$CONDA_RUST/bin:$PATH"
  elif have rustup; then
    rustup toolchain install "$RUST" --profile minimal -c clippy -c rustfmt -t wasm32-unknown-unknown
    export RUSTUP_TOOLCHAIN="$RUST"
  else
    fail "Retile needs Rust. Install rustup (https://rustup.rs) or micromamba, and run this again."
  fi
}

# Trunk fetches wasm-opt by itself where there is none.
need_site_tools() {
  need_rust
  have trunk || cargo install trunk --version "$TRUNK" --locked --root "$CACHE/tools"
  if ! have wasm-bindgen-test-runner || [ "$(wasm-bindgen --version)" != "wasm-bindgen $WASM_BINDGEN" ]; then
    cargo install wasm-bindgen-cli --version "$WASM_BINDGEN" --locked --root "$CACHE/tools"
  fi
}

apt_install() {
  have apt-get || fail "install these, and run this again: $*"
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -q "$@"
}

# conda-forge has it ready built, which saves some minutes.
install_cargo_deny() {
  if have micromamba; then
    micromamba create -y -q -p "$CACHE/cargo-deny-$CARGO_DENY" -c conda-forge "cargo-deny=$CARGO_DENY"
  else
    cargo install cargo-deny --version "$CARGO_DENY" --locked --root "$CACHE/tools"
  fi
}

need_test_tools() {
  local missing=() pair
  for pair in chromium:chromium tiled:tiled npm:npm git:git shellcheck:shellcheck xvfb-run:xvfb xauth:xauth; do
    have "${pair%:*}" || missing+=("${pair#*:}")
  done
  have firefox-esr || have firefox || missing+=(firefox-esr)
  have ruff || python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
  [ ${#missing[@]} = 0 ] || apt_install "${missing[@]}"
  have ruff || { python3 -m venv "$CACHE/python" && "$CACHE/python/bin/pip" install -q "ruff==$RUFF"; }
  have cargo-deny || install_cargo_deny
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

need_bench_tools() {
  { [ -x /usr/bin/time ] && /usr/bin/python3 -c 'import numpy, PIL' 2>/dev/null; } ||
    apt_install time python3-numpy python3-pil
}
