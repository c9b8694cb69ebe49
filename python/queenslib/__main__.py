"""The `queens` command, which the native module holds."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Runs the command line, and gives its exit status."""
    # Python's own handler would wait for the command to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
