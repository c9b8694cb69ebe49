"""Files that appear whole."""

import os
from pathlib import Path


def replace(path: str | os.PathLike[str], data: bytes) -> None:
    """Writes a file, which replaces another only when it is whole. A device or a pipe is written directly."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        Path(path).write_bytes(data)
        return
    temporary = target.with_name(f".queens-{os.urandom(6).hex()}.tmp")
    try:
        temporary.write_bytes(data)
        if target.exists():
            # Fails on a file that is read-only, which a rename would replace.
            target.open("r+b").close()
            temporary.chmod(target.stat().st_mode)
        temporary.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        temporary.unlink(missing_ok=True)
