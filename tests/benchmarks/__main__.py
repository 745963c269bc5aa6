"""The benchmark: python -m tests.benchmarks [PART...]

Each part rewrites its own tables in docs/speed-results.md. With none named, all run.
"""

import compileall
import os
import platform
import re
import sys
from importlib.metadata import version

from ..servers import ROOT
from . import built, calculators, fights, hosting, odds, pages

PARTS = {
    "odds": odds.report,
    "fights": fights.report,
    "hosting": hosting.report,
    "built": built.report,
    "calculators": calculators.report,
    "pages": pages.report,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No part called {', '.join(unknown)}. The parts are: {', '.join(PARTS)}.")
compileall.compile_dir(ROOT / "rmwidgets", quiet=1)
libraries = ", ".join(
    f"{name} {version(name)}" for name in ("numpy", "icepool", "voila", "ipywidgets", "matplotlib")
)
environment = (
    f"Measured on {os.cpu_count()} cores, {platform.system()} {platform.machine()}, "
    f"Python {platform.python_version()}, {libraries}."
)
results = ROOT / "docs" / "speed-results.md"
_, *marked = re.split(r"<!-- (\w+) -->", results.read_text(encoding="utf-8"))
tables = dict(zip(marked[::2], marked[1::2], strict=True))
for name in sys.argv[1:] or PARTS:
    tables[name] = f"{PARTS[name]()}\n\n{environment}"
    print(tables[name], end="\n\n", flush=True)
heading = "# Speed results\n\nWritten by `python -m tests.benchmarks`. [Speed](speed.md) gives the method.\n"
parts = (f"\n<!-- {name} -->\n{text.strip()}\n" for name, text in tables.items())
results.write_text(heading + "".join(parts), encoding="utf-8")
