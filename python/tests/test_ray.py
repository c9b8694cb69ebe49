"""Real Rays, on loopback, with usage statistics off."""

import importlib.util
import json
import os
import select
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from plan_one import Plan
from test_gpu import needs_gpu

from queenslib._cluster import private_settings

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="Ray's clusters need Linux"),
    pytest.mark.skipif(not importlib.util.find_spec("ray") and not os.environ.get("CI"), reason="Ray is not installed"),
]

DRIVER = [sys.executable, "-m", "queenslib.ray"]


def recorded():
    lines = Path("a").read_text().split("\n")[:-1] if Path("a").exists() else []
    return {int(line.split()[1]) for line in lines if line.startswith("block ")}


def wait_for(condition, driver):
    deadline = time.monotonic() + 120
    while not condition():
        assert driver.poll() is None and time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture(autouse=True)
def nothing_is_sent(monkeypatch):
    """Ray's reports and its questions to metadata servers obey these variables, so they would come here."""
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
        yield
        assert not select.select([proxy], [], [], 0)[0], proxy.accept()[0].recv(200)


@pytest.fixture
def without_client(tmp_path_factory, monkeypatch):
    """As with our ray extra alone."""
    folder = tmp_path_factory.mktemp("hidden")
    (folder / "grpc.py").write_text("raise ModuleNotFoundError(name=__name__)")
    monkeypatch.setenv("PYTHONPATH", str(folder))


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    """The same for every cluster, since this process reads its token only once."""
    return private_settings(tmp_path_factory.mktemp("home"))


@pytest.fixture
def client_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def cluster(settings, client_port, monkeypatch):
    """A head with no cores, which asks for a token."""
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    # The head forks a server for each client, which can die in gRPC's fork handlers.
    monkeypatch.setenv("GRPC_ENABLE_FORK_SUPPORT", "0")
    from ray.cluster_utils import Cluster

    cluster = Cluster()
    try:
        quick = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 200}
        cluster.add_node(num_cpus=0, include_dashboard=False, ray_client_server_port=client_port, _system_config=quick)
        assert cluster.address.startswith("127.0.0.1:")
        yield cluster
    finally:
        cluster.shutdown()


def test_a_count_survives_the_loss_of_a_worker_and_then_of_the_driver(cluster, run):
    doomed, _ = (cluster.add_node(num_cpus=1) for _ in range(2))
    in_flight, blocks = 4, Plan({"n": 19}).blocks
    order = sorted(range(len(blocks)), key=lambda number: -blocks[number].weight)
    command = [*DRIVER, "19", "--ledger", "a", "--address", cluster.address, "--in-flight", str(in_flight)]

    # On the slowest kernel, so that there is time to interfere.
    with subprocess.Popen([*command, "--kernel", "portable"]) as driver:
        try:
            wait_for(lambda: len(recorded()) >= 12, driver)
            assert "in use" in run(*command).stderr
            cluster.remove_node(doomed, allow_graceful=False)
            # No more than these can have been handed out. The lost worker's are among them, and must be retried.
            handed_out = set(order[: len(recorded()) + in_flight])
            wait_for(lambda: recorded() >= handed_out, driver)
        finally:
            driver.kill()
    assert len(recorded()) < len(blocks) and run("queens", "merge", "a").returncode == 2

    # A worker's error reaches the user, and is not retried for ever.
    absent = "avx2" if run("queens", "count", "8", "--kernel", "neon").returncode == 0 else "neon"
    failed = run(*command, "--kernel", absent, "--quiet")
    assert (failed.returncode, failed.stdout) == (2, "")
    assert f"error: this CPU can't run the {absent} kernel" in failed.stderr

    assert run(*command).stdout == "4968057848\n"
    report = json.loads(run("queens", "merge", "a", "--json").stdout)
    assert (report["solutions"], report["repeats"], report["damaged_lines"]) == ("4968057848", 0, 0)


def test_each_kind_of_address_needs_the_clusters_token(cluster, client_port, settings, tmp_path, run):
    cluster.add_node(num_cpus=1)
    stranger = {**os.environ, "HOME": str(tmp_path)}
    token = {"RAY_AUTH_TOKEN_PATH": str(Path(settings["HOME"], ".ray", "auth_token"))}
    for ledger, address in enumerate([cluster.address, f"ray://127.0.0.1:{client_port}"]):
        command = [*DRIVER, "12", "--ledger", ledger, "--address", address, "--quiet"]
        for wrong in ({}, {"RAY_AUTH_TOKEN": "0" * 64}):
            refused = run(*command, env=stranger | wrong)
            assert (refused.returncode, refused.stdout, "get-auth-token" in refused.stderr) == (2, "", True)
        ran = run(*command, env=stranger | token)
        assert (ran.returncode, ran.stdout) == (0, "14200\n"), ran.stderr


def test_a_client_address_says_what_to_install(without_client, client_port, run):
    ran = run(*DRIVER, "8", "--ledger", "a", "--address", f"ray://127.0.0.1:{client_port}")
    assert (ran.returncode, 'pip install "ray[client]"' in ran.stderr, Path("a").exists()) == (2, True, False)


@pytest.mark.skipif(os.cpu_count() == 1, reason="one core can't be limited")
@pytest.mark.parametrize(
    "limit", ["os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])", "os.environ['SLURM_CPUS_PER_TASK'] = '1'"]
)
def test_a_local_ray_has_only_the_cores_that_we_may_use(limit, run):
    script = f"""
import os
from queenslib._cluster import connection
{limit}
with connection(None, None):
    import ray
    print(ray.cluster_resources()["CPU"])
"""
    assert run(sys.executable, "-c", script).stdout == "1.0\n"


def test_with_no_address_it_starts_its_own_and_finishes_the_commands_ledger(without_client, run):
    Path("board.txt").write_text('{"n":14,"blocked":[[1,1],[1,14],[14,1],[14,14]]}')
    assert run("queens", "count", "board.txt", "--ledger", "a", "--shard", "2/3").returncode == 0
    ran = run(*DRIVER, "board.txt", "--ledger", "a", "--unique", "--quiet")
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, run("queens", "count", "board.txt", "--unique").stdout, "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["8"], "--ledger"),
        (["33", "--ledger", "a"], "up to 32 unfilled rows"),
        (["-1", "--ledger", "a"], "at least 0"),
        (["absent.txt", "--ledger", "a"], "is not a size, a file or a board"),
        (["8", "--ledger", "a", "--kernel", "sse"], "no kernel is called"),
        (["8", "--ledger", "a", "--in-flight", "0"], "a whole number from 1"),
        (["8", "--ledger", "nowhere/a"], "No such file"),
    ],
)
def test_bad_input_is_named_before_ray_starts(arguments, cause, run):
    ran = run(*DRIVER, *arguments)
    assert (ran.returncode, ran.stdout, cause in ran.stderr, Path("a").exists()) == (2, "", True, False), ran.stderr


@needs_gpu
def test_a_local_ray_gives_each_task_a_gpu():
    command = [*DRIVER, "12", "--ledger", "a", "--kernel", "gpu"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stdout) == (0, "14200\n"), ran.stderr
    assert {line.split()[3] for line in Path("a").read_text().splitlines()[3:]} == {"gpu"}
