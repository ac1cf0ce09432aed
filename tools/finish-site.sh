#!/bin/sh
# Trunk's last step. It is one hook because Trunk runs a stage's hooks side by side.
set -eu
module="$TRUNK_STAGING_DIR/retile-web_bg.wasm"
cargo run --quiet --locked -p retile-pack <"$module" >"$module.lz"
rm "$module"
sh tools/stamp-service-worker.sh
