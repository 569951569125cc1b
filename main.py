"""Cubeline: with no command it opens the window. `--help` lists the commands."""

import os
import sys
from pathlib import Path


def main() -> int:
    # Our matrices are small: more BLAS threads only take the window's core. This must precede NumPy's import.
    for variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if __package__:  # installed, where `ai` and `game` are kept inside `cubeline`
        sys.path.insert(0, str(Path(__file__).parent))
    try:
        from game.cli import run
    except ModuleNotFoundError as error:
        print(
            f"cubeline: {error.name} is not installed: run pip install -r requirements.txt", file=sys.stderr
        )
        return 2
    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
