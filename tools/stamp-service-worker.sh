#!/bin/sh
# Tells the service worker which files make up this build, and names the build after their contents.
set -eu
cd "$TRUNK_STAGING_DIR"
files=$(find . -type f ! -name service-worker.js | LC_ALL=C sort)
build=$(echo "$files" | xargs cat | cksum | tr ' ' '-')
list=$(echo "$files" | tr '\n' ' ')
sed -e "s|@BUILD@|$build|" -e "s|@FILES@|${list% }|" service-worker.js >stamped
mv stamped service-worker.js
