"""The `lastmove` command, which hands over to the program that the package carries."""

import os
import sys
from pathlib import Path


def main() -> None:
    program = str(Path(__file__).with_name("lastmove"))
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
