"""Training, tuning, simulation and benchmarks. The wheel leaves them out."""

import os

# The bots' arrays are small, so more threads only slow them. numpy reads this on import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
