"""Where the `pyport` command starts. It needs no library, so that it can report a broken installation."""

import os
import sys
import traceback


def main() -> None:
    """A command reports its own faults (cli/faults.py). One that comes sooner must not exit 1, "diverged", either."""
    try:
        from pyport import cli

        cli.main()
    except Exception as error:
        if os.environ.get("PYPORT_TRACEBACK"):
            traceback.print_exception(error)
        cause = f"{type(error).__name__}: {error}".rstrip(".")
        print(f"Error: pyport could not start, with {cause}. Install it again.", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
