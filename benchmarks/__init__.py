"""Prattle beside its peers, in one run: `python -m benchmarks`."""

import os

# As the `prattle` command does, before NumPy is loaded. Its idle threads would use up a core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
