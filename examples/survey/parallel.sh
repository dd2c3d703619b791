#!/usr/bin/env bash
# A survey in shards under GNU Parallel. Further arguments go to parallel:
#
#   parallel.sh '0.???' 10^6 64                                # on this machine's cores
#   parallel.sh '0.???' 10^6 64 --sshloginfile hosts.txt       # on other machines too
#   MEMORY=2000 parallel.sh '0.???' 10^6 64 --jobs 4           # four at a time, with 2000 MB each
#
# Without MEMORY, the shards divide half of a machine's memory as if all ran on it at once.
# Run the same line again to finish whatever was cut short. Each machine needs lastmove on its PATH,
# but no shared folder: a shard's lines come back on standard output.
set -euo pipefail
pattern=${1:?give a pattern, a last heap and a number of shards}
last_heap=${2:?give a last heap} shards=${3:?give a number of shards}
shift 3

# One folder for each survey, so that no shard of another is taken for done.
checksum=$(cksum <<< "$pattern $last_heap")
folder=survey-${pattern//[^0-9A-Za-z.]/x}-$shards-${checksum%% *}
mkdir -p "$folder"
seq "$shards" |
  parallel --quote --joblog "$folder/jobs.log" --resume-failed --results "$folder/{}.jsonl" "$@" \
    lastmove survey "$pattern" --to "$last_heap" --shard "{}/$shards" --threads 1 \
    --memory "${MEMORY:-0}" --json > /dev/null
sort "$folder"/*.jsonl
