"""The site as a program: settings, routes, the server and the `liars` command."""

import os

# Before numpy loads. The bots' matrices are small, and spare threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
