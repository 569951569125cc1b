"""Cubeline: with no command it opens the window. `--help` lists the commands."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # in the executable, a worker process starts here
    try:
        from game.cli import main
    except ModuleNotFoundError as error:
        print(
            f"cubeline: {error.name} is missing. Run pip install -r requirements.txt",
            file=sys.stderr,
        )
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(main())
