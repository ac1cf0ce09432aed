#!/bin/sh
# Trunk's last step. It is one hook because Trunk runs a stage's hooks side by side.
set -eu
module="$TRUNK_STAGING_DIR/retile-web_bg.wasm"
# It is lzip, but some hosts refuse to serve an ending that they do not know.
cargo run --quiet --locked -p retile-pack <"$module" >"$TRUNK_STAGING_DIR/retile-web.bin"
rm "$module"
sh tools/stamp-service-worker.sh
