"""What `serve/` assumes of ipykernel, jupyter_client and jupyter_server."""

import inspect
import json
import re
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import pytest
import zmq
import zmq.asyncio
from ipykernel.kernelapp import IPKernelApp
from IPython.core.history import HistoryManager
from jupyter_client.asynchronous import AsyncKernelClient
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning import LocalProvisioner
from jupyter_client.session import DELIM, Session
from jupyter_core.utils import run_sync
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

from rmwidgets.serve.fork_server import MODULES
from rmwidgets.serve.forking import Forked
from rmwidgets.serve.kernels import ShellChannel
from rmwidgets.serve.launcher import Launcher


def test_preloaded_modules_exist():
    assert [name for name in MODULES if not find_spec(name)] == []


@pytest.mark.parametrize("method_name", ["parse_command_line", "log_connection_info"])
def test_kernel_app_initialize_calls_the_replaced_method(method_name):
    initializers = [vars(base)["initialize"] for base in IPKernelApp.__mro__ if "initialize" in vars(base)]
    assert any(f"self.{method_name}(" in inspect.getsource(initializer) for initializer in initializers)


def test_history_manager_can_be_disabled_by_config():
    assert "enabled" in HistoryManager.class_traits(config=True)


def test_ipykernel_debugger_tolerates_missing_debugpy():
    """`fork_server.py` makes `import debugpy` raise ImportError."""
    source = Path(find_spec("ipykernel.debugger").origin).read_text(encoding="utf-8")
    assert re.search(r"try:\n(.*\n){0,4}.*(from|import) debugpy(.*\n)+?except ImportError", source)


def test_forked_process_has_what_local_provisioner_uses():
    used = set(re.findall(r"self\.process\.(\w+)", inspect.getsource(LocalProvisioner)))
    # The server ends a kernel with kill(), and does not fork on Windows.
    assert used - set(dir(Forked(0))) == {"terminate", "win32_interrupt_event"}


def test_kernel_manager_keeps_the_assigned_provisioner_and_kernel_spec(tmp_path):
    launcher = Launcher(None)
    try:
        manager = launcher.manager()
        provisioner = manager.provisioner
        command, options = run_sync(manager._async_pre_start_kernel)(env={"NAME": "value"}, cwd=str(tmp_path))
        assert manager.provisioner is provisioner
        assert Path(command[command.index("-f") + 1]).samefile(manager.connection_file)
        assert (options["env"]["NAME"], options["cwd"]) == ("value", str(tmp_path))
        run_sync(manager.cleanup_resources)()
    finally:
        launcher.close()


def test_kernel_manager_launches_through_the_provisioner():
    assert "self.provisioner.launch_kernel(" in inspect.getsource(AsyncKernelManager._async_launch_kernel)


def test_client_sends_requests_through_shell_channel_class():
    sent = []

    class RecordingChannel(ShellChannel):
        def send_parts(self, parts):
            sent.append(json.loads(parts[0])["msg_type"])

    with zmq.asyncio.Context() as context:
        client = AsyncKernelClient(context=context, shell_channel_class=RecordingChannel)
        with patch.object(client, "connect_shell", return_value=context.socket(zmq.DEALER)):
            client.kernel_info()
        client.shell_channel.stop()
    assert sent == ["kernel_info_request"]


def test_client_can_start_only_shell_and_iopub():
    assert {"stdin", "hb", "control"} <= set(inspect.signature(AsyncKernelClient.start_channels).parameters)


def test_session_signs_four_parts_after_the_delimiter():
    session = Session(key=b"secret")
    delimiter, signature, *parts = session.serialize(session.msg("status", {"execution_state": "busy"}))
    assert (delimiter, signature, len(parts)) == (DELIM, session.sign(parts), 4)
    assert json.loads(parts[0])["msg_type"] == "status"
    assert json.loads(parts[3]) == {"execution_state": "busy"}
    assert session.feed_identities([b"topic", DELIM, signature, *parts]) == ([b"topic"], [signature, *parts])


def test_websocket_v1_helpers_round_trip_serialized_parts():
    parts = [b"header", b"parent", b"metadata", b"content", b"buffer"]
    assert deserialize_msg_from_ws_v1(serialize_msg_to_ws_v1(parts, "shell")) == ("shell", parts)
