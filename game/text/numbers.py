"""Numbers as people read them, in their language."""

from .translation import local


def file_size(size: int) -> str:
    return local(f"{size / 1e6:,.1f} MB" if size >= 100_000 else f"{size / 1e3:.1f} kB")


def short_count(number: int) -> str:
    unit, suffix = next(
        pair for pair in ((10**6, "M"), (1000, "k"), (1, "")) if max(number, 1) >= pair[0]
    )
    return local(f"{number / unit:,.4g}{suffix}")


def percent(share: float) -> str:
    """Never rounded to all or none, unless it is."""
    whole = 0.01 <= share <= 0.99 or share in (0, 1)
    return local(f"{share:.0%}" if whole else f"{min(max(share, 0.001), 0.999):.1%}")


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return local(f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h")
