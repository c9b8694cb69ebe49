"""The scripts' bodies, with the variables that Slurm would set."""

import os

import pytest


@pytest.mark.skipif(os.name != "posix", reason="the scripts need bash")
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
