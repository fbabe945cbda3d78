#!/bin/sh
# Runs a batch as shards under GNU parallel. After the number of shards come render-cube's arguments:
#
#   gnu-parallel.sh 8 model.glb --turntable 120 -o 'frames/####.png'
#   gnu-parallel.sh 8 models/ --studio -o 'thumbs/{name}.png'
#
# On machines that share this folder, one shard at a time on each:
#
#   PARALLEL='--sshloginfile hosts.txt --workdir . --jobs 1' gnu-parallel.sh 8 ...
#
# After a failure, run the same command again: finished frames are skipped.
set -eu

case ${1:-} in
  '' | 0* | *[!0-9]*) echo "usage: $0 SHARDS [render-cube's arguments]" >&2 && exit 2 ;;
esac
shards=$1
shift

# --quote keeps spaces and # in the arguments. The placeholder is one that no path holds.
seq 0 $((shards - 1)) |
  parallel --quote -I '{shard}' "${RENDER_CUBE:-render-cube}" --resume --shard "{shard}/$shards" "$@"
