"""A pytest plugin that sets the environment of the test processes. It must load before NumPy does."""

import gc
import os
import sys

# The workers already occupy every core, and idle BLAS threads spin.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
# Without cached bytecode, every server and kernel would compile its imports again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# With the default threshold of 2,000 allocations, garbage collection takes 4% of the tests' time.
gc.set_threshold(100_000)
# nbformat imports jsonschema, whose optional IRI checker compiles a grammar on import. No test uses it.
sys.modules.setdefault("rfc3987_syntax", None)
