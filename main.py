"""Cubeline: with no command it opens the window. `--help` lists the commands."""

import sys

if __name__ == "__main__":
    try:
        from game.cli import main
    except ModuleNotFoundError as error:
        print(f"cubeline: {error.name} is missing. Run pip install -r requirements.txt", file=sys.stderr)
        sys.exit(2)
    sys.exit(main())
