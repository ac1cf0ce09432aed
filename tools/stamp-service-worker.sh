#!/bin/sh
# Tells the service worker which files make up this build, and names the build after their contents. The page
# and the export worker get the name too, by which they know whether they belong together.
set -eu
cd "$TRUNK_STAGING_DIR"
files=$(find . -type f ! -name service-worker.js | LC_ALL=C sort)
build=$(echo "$files" | xargs cat | cksum | tr ' ' '-')
list=$(echo "$files" | tr '\n' ' ')
grep -rl --include='*.js' @BUILD@ . | while read -r script; do
  sed -e "s|@BUILD@|$build|" -e "s|@FILES@|${list% }|" "$script" >stamped
  mv stamped "$script"
done
