"""test.sh goes on without Ray only if Ray has no wheel for this system."""

import os
import socket
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the script needs bash")


@pytest.fixture
def install(root, run):
    """Gives the script's status, for a package that needs a Ray which is not installed."""
    wheel = "ours-1-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        needs = "Provides-Extra: ray\nRequires-Dist: ray>=999; extra == 'ray'\n"
        archive.writestr("ours-1.dist-info/METADATA", f"Metadata-Version: 2.1\nName: ours\nVersion: 1\n{needs}")
        archive.writestr("ours-1.dist-info/WHEEL", "Wheel-Version: 1.0\n")

    def install(index):
        pip = {"PIP_INDEX_URL": index, "PIP_CONFIG_FILE": os.devnull, "PIP_RETRIES": "0", "PIP_TARGET": "installed"}
        return run(root / ".ci/install-ray", wheel, env={"PATH": os.environ["PATH"], **pip}).returncode

    return install


def test_wheels_for_other_systems_are_no_fault(install, tmp_path):
    Path("ray").mkdir()
    Path("ray/index.html").write_text('<!DOCTYPE html><a href="ray-999-cp27-cp27m-win32.whl"></a>')
    assert install(tmp_path.as_uri()) == 3


def test_an_index_out_of_reach_is_a_fault(install):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert install(f"http://127.0.0.1:{deaf.getsockname()[1]}") == 1
