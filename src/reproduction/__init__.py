"""The reproduction of the paper: the library's first user, and no part of its wheel."""

import gc

# At Python's own threshold, searching the objects that imports create takes a sixth of a short job.
gc.set_threshold(50_000)
