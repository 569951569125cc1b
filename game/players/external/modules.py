"""The modules that the executable carries for `py:` players, besides those that it needs itself."""

from typing import Final

PLAYERS_MODULES: Final = (
    *("array", "bisect", "cmath", "decimal", "fractions", "graphlib", "heapq", "statistics"),
    *("cProfile", "profile", "pstats", "timeit", "tracemalloc", "pdb", "doctest", "unittest"),
    *("configparser", "csv", "dbm.dumb", "pickle", "pickletools", "shelve", "tomllib"),
    *("bz2", "gzip", "lzma", "tarfile", "zipfile", "filecmp", "fileinput", "glob", "mmap"),
    *("colorsys", "difflib", "pprint", "string", "textwrap", "uuid", "xml.etree.ElementTree"),
    *("__future__", "asyncio", "cmd", "getopt", "logging.config", "optparse", "sched"),
    *("concurrent.futures.thread", "multiprocessing.dummy", "multiprocessing.pool"),
    *("numpy.fft", "numpy.ma", "numpy.polynomial", "numpy.typing", "tqdm.auto"),
    *("numpy.core.multiarray", "numpy.core.numeric"),  # NumPy 1's pickles name these
)
