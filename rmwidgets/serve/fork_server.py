"""The process that kernels are forked from: `python -m rmwidgets.serve.fork_server`.

It does the imports once. Then each line on its socket asks for a kernel, and is answered with a pid.
Its standard input is a pipe from the server that stays silent. When that closes, every kernel ends.
"""

import gc
import json
import os
import signal
import socket
import sys
import threading
import traceback
from importlib import import_module
from typing import Any

MODULES = (
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.extensions.storemagic",
    "numpy.random",
    "rmwidgets.ui.panel",
    "rmwidgets.ui.roster",
    "rmwidgets.ui.own_table",
)


def _prepare() -> None:
    import rmwidgets as rm

    gc.disable()  # imports leave little garbage, and collections would take a tenth of their time
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # no page is debugged, and it is large
    for module in MODULES:
        import_module(module)
    for name in dir(rm):
        getattr(rm, name)
    rm.CALCULATORS["attack"]()._repr_html_()
    # Collecting garbage writes to every object, which would give each kernel its own copy of them all.
    gc.freeze()
    gc.enable()


def _end_with_server(lifeline: int) -> None:
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


def _run_kernel(connection_file: str, env: dict[str, str], folder: str) -> None:
    import ipywidgets
    import numpy as np
    from ipykernel.kernelapp import IPKernelApp

    os.setsid()  # so that whatever a notebook starts ends with it
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    threading.Thread(target=_end_with_server, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.environ.update(env)
    os.chdir(folder)
    np.random.seed()  # or every visitor to a notebook that uses NumPy's own dice would get the same
    app: Any = IPKernelApp.instance(connection_file=connection_file, log_level="ERROR")
    app.config.HistoryManager.enabled = False
    # Building the parser for no options would take a fifth of the start.
    app.parse_command_line = lambda argv: None
    app.log_connection_info = lambda: None  # advice meant for someone at a console
    app.initialize([])
    ipywidgets.register_comm_target()  # it was imported before there was a kernel
    app.start()


def main() -> None:
    _prepare()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # a kernel that ends leaves no zombie
    server = socket.socket(fileno=int(sys.argv[1]))
    requests = server.makefile("rb")
    for request in requests:
        if pid := os.fork():
            server.sendall(b"%d\n" % pid)
            continue
        try:
            os.close(server.detach())
            _run_kernel(**json.loads(request))
        except Exception:
            traceback.print_exc(file=sys.__stderr__)
        finally:
            os._exit(0)


if __name__ == "__main__":
    main()
