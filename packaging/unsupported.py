#!python
"""Stands in for skillgen on a platform that has no wheel with the program."""

import platform
import sys


def main() -> int:
    print(
        f"skillgen: no program was installed for {platform.system()} on {platform.machine()}.\n"
        "    There are wheels for Linux, macOS 12 or later and Windows, on x86-64 and arm64.\n"
        "    Elsewhere, build it from its source: go install ./cmd/skillgen",
        file=sys.stderr,
    )
    return 2


if __name__ == "__main__":
    sys.exit(main())
