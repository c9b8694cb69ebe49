"""Changes a program so that it runs rightly on Bochs 2.7, and nowhere else.

That Bochs inverts every bit of GF2P8AFFINEQB's result. So does inverting the instruction's constant, its last byte.
"""

import re
import subprocess
import sys
from pathlib import Path


def mend(program: Path) -> None:
    code = bytearray(program.read_bytes())
    listing = subprocess.check_output(["objdump", "-d", "--file-offsets", "--insn-width=15", program], text=True)
    [(address, offset)] = re.findall(r"section \.text:\s+(\w+) <.*File Offset: (\w+)", listing)
    for start, encoding in re.findall(r"^ *(\w+):\t([^\t]+)\tvgf2p8affineqb", listing, re.MULTILINE):
        code[int(start, 16) - int(address, 16) + int(offset, 16) + len(encoding.split()) - 1] ^= 0xFF
    program.write_bytes(code)


if __name__ == "__main__":
    mend(Path(sys.argv[1]))
