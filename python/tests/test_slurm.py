"""The scripts' bodies, with the variables that Slurm would set, and the manual's commands."""

import os
import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the scripts need bash")

# Runs each job at once. A dependency is a job's bare number.
SBATCH = """
sbatch() {
  local last=1 task
  while [[ $1 == --* ]]; do
    case $1 in
      --parsable) echo "$PARSABLE" ;;
      --array=1-*) last=${1#*=1-} ;;
      --cpus-per-task=* | --dependency=afterany:123) ;;
      *) echo "sbatch: bad option $1" >&2; return 1 ;;
    esac
    shift
  done
  for ((task = 1; task <= last; task++)); do SLURM_ARRAY_TASK_ID=$task bash "$@" || return; done
}
"""


@pytest.mark.parametrize("parsable", ["123", "123;cluster"])
def test_the_manuals_commands(parsable, root, run):
    [commands] = re.findall(r"```sh\n([^`]*sbatch[^`]*)```", (root / "docs/large-counts.md").read_text())
    smaller, changes = re.subn(r"1-64(.*) 28 64 ", r"1-3\1 12 3 ", commands)
    assert changes == 1
    Path("slurm").symlink_to(root / "slurm")
    ran = run("bash", "-euc", SBATCH + smaller, env={**os.environ, "PARSABLE": parsable})
    assert (ran.returncode, ran.stdout) == (0, "14200\n"), ran.stderr


def test_an_array_and_then_a_merge(root, run):
    def task(number):
        variables = {**os.environ, "SLURM_ARRAY_TASK_ID": str(number), "SLURM_CPUS_PER_TASK": "2"}
        return run("bash", root / "slurm/count.sbatch", 16, 4, "my ledgers", "--quiet", env=variables)

    def merge():
        return run("bash", root / "slurm/merge.sbatch", "my ledgers", "--recheck", "1%")

    assert [(ran.returncode, ran.stdout, ran.stderr) for ran in map(task, [1, 4, 1])] == [(0, "", "")] * 3
    early = merge()
    assert (early.returncode, early.stdout, "shards 2-3 of 4 are missing" in early.stderr) == (2, "", True)
    assert [task(number).returncode for number in (2, 3, 0)] == [0, 0, 2]
    assert merge().stdout == "14772512\n"
