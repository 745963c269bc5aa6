"""Markers that choose a test's hosts. The first runs by default, and the second under `other_hosts`."""

import pytest

# A reload, a second tab or a second visitor would start Pyodide again, which is slower than the server.
with_reload = pytest.mark.hosts("served", "built")
# A built site in a reused tab changes pages without starting anything, so it is the fastest host.
without_reload = pytest.mark.hosts("built_warm", "served")
