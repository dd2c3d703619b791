#!/usr/bin/env bash
# A survey as a Slurm job array, with one shard for each task:
#
#   sbatch --array=1-16 --cpus-per-task=4 --mem=8G survey.sbatch '0.???' 10^6
#
# Submit the same line again to finish whatever was cut short. lastmove must be on PATH, and the
# folder must be one that all the nodes share.
#SBATCH --job-name=lastmove-survey
#SBATCH --output=survey-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
set -euo pipefail
pattern=${1:?give a pattern and a last heap} last_heap=${2:?give a last heap}

# Set SHARDS when the array holds only some of them, as in `SHARDS=16 sbatch --array=3,7 ...`.
shard=${SLURM_ARRAY_TASK_ID:?submit this with --array=1-N}
shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}

# Three quarters of what Slurm grants the task. With no grant it is 0, which is lastmove's default.
threads=${SLURM_CPUS_PER_TASK:-1}
memory=$((${SLURM_MEM_PER_NODE:-${SLURM_MEM_PER_CPU:-0} * threads} * 3 / 4))

exec lastmove survey "$pattern" --to "$last_heap" --shard "$shard/$shards" \
  --threads "$threads" --memory "$memory" --out "shard-$shard-of-$shards.jsonl"
