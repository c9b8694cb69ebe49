"""These need a GPU, or QUEENS_DEVICE=llvmpipe for Mesa's lavapipe."""

import os

import pytest

from queenslib import Board, InputError, count, devices, estimate


def has_gpu():
    try:
        return count(1, kernel="gpu") == 1
    except InputError:
        return False


needs_gpu = pytest.mark.skipif(not os.environ.get("CI") and not has_gpu(), reason="there is no GPU")


@needs_gpu
def test_the_wheel_counts_on_a_gpu():
    assert count(12, kernel="gpu") == 14200
    assert count(8, device=0, unique=True) == 12
    assert [device.number for device in devices()][:1] == [0]
    assert estimate(12, kernel="gpu", samples=2).gpu_seconds > 0
    with pytest.raises(InputError, match="no device is called"):
        count(8, device="abacus")


def test_a_constrained_board_is_refused():
    with pytest.raises(InputError, match="only an empty board"):
        count(Board(8, queens=["a1"]), kernel="gpu")
