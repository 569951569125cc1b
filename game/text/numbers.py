"""Numbers as people read them, in their language."""

from .translation import local


def file_size(size: int) -> str:
    return local(f"{size / 1e6:,.1f} MB" if size >= 100_000 else f"{size / 1e3:.1f} kB")


def short_count(number: int) -> str:
    """Return a count such as 2.5k or 3M."""
    for unit, suffix in ((10**6, "M"), (1000, "k")):
        if number >= unit:
            return local(f"{number / unit:,.4g}{suffix}")
    return local(f"{number:,.4g}")


def percent(share: float) -> str:
    """Return a share in per cent, which is rounded to neither all nor none."""
    whole = 0.01 <= share <= 0.99 or share in (0, 1)
    return local(f"{share:.0%}" if whole else f"{min(max(share, 0.001), 0.999):.1%}")


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return local(f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h")
