#!/usr/bin/env bash
# Adds up the ledgers that count.sbatch wrote. The job's output has the total, or else the shards to submit again.
#
#   sbatch --dependency=afterany:JOB merge.sbatch q28 --recheck 1%
#
#SBATCH --job-name=queens-merge
#SBATCH --cpus-per-task=16
#SBATCH --mem-per-cpu=1G
#SBATCH --time=24:00:00
set -euo pipefail

if [ $# -lt 1 ]; then
  echo "usage: sbatch merge.sbatch FOLDER [OPTION]..." >&2
  exit 2
fi
folder=$1
shift

exec "${QUEENS:-queens}" merge "$folder"/*.ledger --threads "${SLURM_CPUS_PER_TASK:-1}" "$@"
