"""Hands a ledger's blocks to Ray, and records what comes back. Ray does the scheduling and the retries."""

import functools
import itertools
import logging
import os
import secrets
import site
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from . import _native

# For a block whose worker is lost. So many losses of one block mean that it is the cause.
_RETRIES = 20

# Enough that a core which finishes finds its next block already queued.
_IN_FLIGHT_PER_CORE = 2
_LEAST_IN_FLIGHT = 8

# How often the cluster's size is read, since it may grow or shrink.
_RESIZE_SECONDS = 5.0


@functools.lru_cache(maxsize=1)
def _plan(header: str) -> _native.Plan:
    return _native.Plan(header)


def count_block(header: str, block: int, kernel: str | None) -> str:
    """Runs on a worker, and gives a line for the ledger."""
    return _plan(header).count(block, kernel)


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


def private_settings(home: Path) -> dict[str, str]:
    """The environment for a Ray that keeps to this machine. `home` is an empty folder."""
    # Without this file in its home, Ray asks the clouds' metadata servers where it is, even with statistics off.
    (home / "ray_bootstrap_config.yaml").write_text("{}\n")
    # Ray would make a token itself, but not quietly.
    token = home / ".ray" / "auth_token"
    token.parent.mkdir(mode=0o700)
    token.touch(mode=0o600)
    token.write_text(secrets.token_hex(32))
    return {
        "HOME": str(home),
        "USERPROFILE": str(home),
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_USAGE_STATS_ENABLED": "0",
        # Unless `ray.init` starts it, a Ray still reports that its statistics are off. This is no address.
        "RAY_USAGE_STATS_REPORT_URL": "nowhere",
        # On every system, despite its name, this keeps Ray on loopback.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }


def _allowed_cores() -> int | None:
    """The limit of taskset or Slurm, which Ray ignores. With none, Ray counts, and heeds a container's quota."""
    cores = os.cpu_count() or 1
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else cores
    # Not every Slurm binds a job to its cores.
    granted = os.environ.get("SLURM_CPUS_PER_TASK") or os.environ.get("SLURM_CPUS_ON_NODE", "")
    if granted.isdecimal() and int(granted) > 0:
        allowed = min(allowed, int(granted))
    return allowed if allowed < cores else None


@contextmanager
def connection(address: str | None, cpus: int | None, gpus: int | None = None) -> Iterator[None]:
    """To the cluster at `address`, or to a new one. Ray reads some settings as it is imported, so do that later."""
    with tempfile.TemporaryDirectory() as home, _environment({} if address else private_settings(Path(home))):
        import ray

        try:
            if address:
                ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
            else:
                cpus = cpus or _allowed_cores()
                ray.init(
                    "local",
                    num_cpus=cpus,
                    num_gpus=gpus,
                    include_dashboard=False,
                    logging_level=logging.ERROR,
                    log_to_driver=False,
                )
            yield
        finally:
            ray.shutdown()


def hand_out(ledger: _native.Ledger, kernel: str | None, in_flight: int | None, tick: Callable[[int], None]) -> None:
    """Counts every block that is left. `tick` hears the cluster's cores, or its GPUs, at least once a second."""
    import ray

    # Unless told, Ray starts a new process for each task that has a GPU, and opening one takes longer than a block.
    gpus, resource = (1, "GPU") if kernel == "gpu" else (0, "CPU")
    task = ray.remote(num_cpus=1, num_gpus=gpus, max_calls=0, max_retries=_RETRIES)(count_block)
    header, blocks = ledger.header(), iter(ledger.blocks_left())
    pending: list[ray.ObjectRef[str]] = []
    cores, resize_at = 0, 0.0
    while True:
        if time.monotonic() >= resize_at:
            cores, resize_at = int(ray.cluster_resources().get(resource, 0)), time.monotonic() + _RESIZE_SECONDS
        room = (in_flight or max(_IN_FLIGHT_PER_CORE * cores, _LEAST_IN_FLIGHT)) - len(pending)
        pending += [task.remote(header, block, kernel) for block in itertools.islice(blocks, max(room, 0))]
        if not pending:
            return
        ray.wait(pending, timeout=1)
        # A wait takes time in step with the tasks in flight, so take all that are ready.
        finished, pending = ray.wait(pending, num_returns=len(pending), timeout=0)
        failure = None
        for result in finished:
            try:
                ledger.append(ray.get(result))
            except ray.exceptions.RayError as error:
                failure = error
        if failure:
            raise failure
        tick(cores)
