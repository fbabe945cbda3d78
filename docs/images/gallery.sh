#!/bin/sh
# Renders the README's gallery. A test holds gallery.png to what this draws.
# Usage: docs/images/gallery.sh [OUTPUT]    (with render-cube on the PATH, or in RENDER_CUBE)
set -eu

root=$(dirname "$0")/../..
builtin=$root/scenes/builtin
examples=$root/scenes/examples

exec "${RENDER_CUBE:-render-cube}" --sheet --columns 6 --frames 0 --size 200x150 --samples 9 \
  "$builtin/pbr.json" "$examples/glass.json" "$root/examples/shaders/dusk.frag" \
  "$examples/shadow-map.json" "$examples/monitor.json" "$examples/hidden-lines.json" \
  "$builtin/emboss.json" "$builtin/normal-map.json" "$builtin/object-linear.json" \
  "$examples/mirror.json" "$examples/projector.json" "$examples/particles.json" \
  "$builtin/lambert.json" "$builtin/blinn-phong-vertex.json" "$builtin/phong.json" \
  "$builtin/cook-torrance.json" "$builtin/sphere-map.json" "$builtin/eye-linear.json" \
  -o "${1:-$root/docs/images/gallery.png}"
