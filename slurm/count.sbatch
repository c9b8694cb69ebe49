#!/usr/bin/env bash
# One shard of a count, as a task of a job array. docs/large-counts.md has the whole run.
#
#   sbatch --array=1-100 count.sbatch 28 100 q28
#
# A task that is requeued, or submitted again, goes on from its ledger.
#SBATCH --job-name=queens-count
#SBATCH --cpus-per-task=16
#SBATCH --mem-per-cpu=1G
#SBATCH --time=24:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

if [ $# -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
  echo "usage: sbatch --array=1-SHARDS count.sbatch BOARD SHARDS FOLDER [OPTION]..." >&2
  exit 2
fi
# SHARDS is given, and not taken from the array, so that a few tasks can be submitted again.
board=$1 shards=$2 folder=$3
shift 3

mkdir -p "$folder"
exec "${QUEENS:-queens}" count "$board" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --ledger "$folder/$SLURM_ARRAY_TASK_ID-of-$shards.ledger" --threads "${SLURM_CPUS_PER_TASK:-1}" "$@"
