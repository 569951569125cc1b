"""Cubeline: with no command it opens the window. `--help` lists the commands."""

import sys

from game.installation import BUNDLE

if __name__ == "__main__":
    if BUNDLE:
        import multiprocessing

        multiprocessing.freeze_support()  # a worker process starts here
    try:
        from game.cli import main
    except ModuleNotFoundError as error:
        advice = "Run pip install -r requirements.txt"
        print(f"cubeline: {error.name} is missing. {advice}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(main())
