#!/bin/sh
# Spreads a batch over a Slurm array. The arguments are render-cube's:
#
#   sbatch --array=0-7 slurm-array.sh model.glb --turntable 120 -o 'frames/####.png'
#   sbatch --array=0-7 slurm-array.sh models/ --studio -o 'thumbs/{name}.png'
#
# After a failure, submit the same command again: finished frames are skipped. To redo only some
# tasks, say how many there were: SHARDS=8 sbatch --array=2,5 slurm-array.sh ...
#
#SBATCH --job-name=render-cube
#SBATCH --array=0-3
#SBATCH --cpus-per-task=2
#SBATCH --output=render-cube-%A_%a.log
#SBATCH --requeue
set -eu

: "${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}"
# With any other array, some frames would belong to no task.
if [ -z "${SHARDS:-}" ] && [ $((SLURM_ARRAY_TASK_MAX + 1)) -ne "$SLURM_ARRAY_TASK_COUNT" ]; then
  echo "error: use --array=0-N, or set SHARDS to the number of tasks in the whole batch" >&2
  exit 2
fi

exec "${RENDER_CUBE:-render-cube}" --resume --jobs "${SLURM_CPUS_PER_TASK:-1}" \
  --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" "$@"
