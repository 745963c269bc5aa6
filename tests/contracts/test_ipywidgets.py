"""What `ui/`, `page/` and `publish/inside/` assume of ipywidgets, comm and anywidget."""

import json
import subprocess
import sys

import comm
import ipywidgets as widgets
import pytest
from anywidget import AnyWidget
from comm.base_comm import BaseComm, CommManager
from traitlets import validate

from rmwidgets.publish.rehearsal import INSIDE

from ..servers import ROOT

INTERACT_SCRIPT = """
import json, sys
sys.path.insert(0, sys.argv[1])
import IPython, ipywidgets
from rmwidgets.publish.inside.showing import catch_in_output_widgets

catch_in_output_widgets()
control = ipywidgets.interactive(lambda ob=75: print(ob))
control.update()
print(json.dumps([IPython.__file__, control.out.outputs[0]["text"]]))
"""


@pytest.fixture
def messages(monkeypatch):
    """The messages that widgets send, with `comm.create_comm` replaced as `inside/kernel.py` does."""
    sent = []

    class RecordingComm(BaseComm):
        def publish_msg(self, msg_type, data=None, metadata=None, buffers=None, **fields):
            sent.append({"type": msg_type, "comm_id": self.comm_id, "data": data, **fields})

    manager = CommManager()
    monkeypatch.setattr(comm, "create_comm", RecordingComm)
    monkeypatch.setattr(comm, "get_comm_manager", lambda: manager)
    return sent


def test_widgets_look_up_create_comm_when_they_open(messages):
    slider = widgets.IntSlider(7)
    message = messages[-1]
    assert (message["type"], message["target_name"]) == ("comm_open", "jupyter.widget")
    assert (message["comm_id"], message["data"]["state"]["value"]) == (slider.model_id, 7)


def test_model_id_argument_becomes_the_comm_id(messages):
    widgets.Widget(model_id="chosen")
    assert messages[-1]["comm_id"] == "chosen"


@pytest.mark.usefixtures("messages")
def test_register_comm_target_uses_the_current_comm_manager():
    assert not comm.get_comm_manager().targets
    widgets.register_comm_target()
    assert set(comm.get_comm_manager().targets) == {"jupyter.widget", "jupyter.widget.control"}


@pytest.mark.usefixtures("messages")
def test_comm_manager_dispatches_without_stream_or_identity():
    manager, received = comm.get_comm_manager(), []
    manager.register_target("example", lambda opened, _: opened.on_msg(received.append))
    message = {"content": {"comm_id": "id", "target_name": "example", "data": {}}}
    manager.comm_open(None, "", message)
    manager.comm_msg(None, "", message)
    assert received == [message] and "id" in manager.comms
    manager.comm_close(None, "", message)
    assert "id" not in manager.comms


def test_hold_sync_sends_one_update(messages):
    slider = widgets.IntSlider()
    messages.clear()
    with slider.hold_sync():
        slider.value, slider.description = 5, "OB"
    assert [message["data"]["state"] for message in messages] == [{"value": 5, "description": "OB"}]


def test_instances_registry_maps_model_id_to_widget():
    button = widgets.Button()
    view = button._repr_mimebundle_(include=None, exclude=None)["application/vnd.jupyter.widget-view+json"]
    assert widgets.widgets.widget._instances[view["model_id"]] is button


def test_close_all_clears_the_comm_of_each_widget(monkeypatch):
    monkeypatch.setattr(widgets.widgets.widget, "_instances", {})  # spares other tests' shared widgets
    button = widgets.Button()
    assert button.comm
    widgets.Widget.close_all()
    assert button.comm is None


def test_dom_classes_is_a_synchronized_tuple():
    box = widgets.Box(_dom_classes=["first"])
    box.add_class("second")
    assert box.get_state()["_dom_classes"] == ("first", "second")


@pytest.mark.parametrize("widget_class", [widgets.Dropdown, widgets.ToggleButtons])
def test_selection_widget_has_options_labels(widget_class):
    assert widget_class(options=[("One", 1), ("Two", 2)])._options_labels == ("One", "Two")


def test_style_trait_exposes_its_class():
    assert widgets.Button.style.klass is widgets.ButtonStyle


@pytest.mark.parametrize("slider_class", [widgets.IntSlider, widgets.FloatSlider])
def test_overriding_validate_value_disables_clamping(slider_class):
    class UnclampedSlider(slider_class):
        @validate("value")
        def _validate_value(self, proposal):
            return proposal["value"]

    slider = UnclampedSlider(max=10)
    slider.value = 50
    assert "_validate_value" in dir(slider_class) and slider.value == 50


def test_anywidget_sends_inline_esm_and_css():
    class Loader(AnyWidget):
        _esm = "export default {};\n"
        _css = "a { color: red }\n"

    state = Loader().get_state()
    assert (state["_esm"], state["_css"]) == ("export default {};\n", "a { color: red }\n")


def test_interactive_captures_output_through_the_context_manager(monkeypatch):
    """`inside/showing.py` replaces `Output.__enter__` and `Output.__exit__`."""
    events = []
    monkeypatch.setattr(widgets.Output, "__enter__", lambda _: events.append("enter"))
    monkeypatch.setattr(widgets.Output, "__exit__", lambda *_: events.append("exit"))
    widgets.interactive(lambda ob=75: events.append("call")).update()
    assert events[-3:] == ["enter", "call", "exit"]


def test_ipywidgets_runs_on_the_ipython_stub():
    stub_directory = INSIDE / "stand_in"
    output = subprocess.check_output([sys.executable, "-c", INTERACT_SCRIPT, stub_directory], cwd=ROOT)
    assert json.loads(output) == [str(stub_directory / "IPython" / "__init__.py"), "75\n"]
