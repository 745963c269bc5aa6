"""A message from the browser reaches a handler only if it has its declared shape."""

import json

import pytest

from rmwidgets.page.host import Host
from rmwidgets.page.messages import MessageError, is_widget_message
from rmwidgets.page.page import open_page
from rmwidgets.ui.parts import upload

UPLOAD, BUTTON = "kit_0", "kit_1"
HELLO = {"type": "hello", "query": "", "shared": False, "returned": False, "tab": {}}


@pytest.fixture
def calls():
    return []


@pytest.fixture
def line(calls):
    line = open_page(Host(served=True, root="/")).line
    upload("Load", ".json", lambda *file: calls.append(file), calls.append, most=1_000_000)
    assert line.action(calls.append) == BUTTON
    yield line
    line.wire.close()
    open_page(Host())


@pytest.mark.parametrize(
    ("message", "buffers", "reason"),
    [
        ({"type": "action", "action": UPLOAD, "value": ["x", "fight.json"]}, [], "action.value must be str"),
        ({"type": "action", "action": UPLOAD, "value": "fight.json"}, [], "accepts .'upload'"),
        ({"type": "action", "action": BUTTON, "value": "x"}, [b""], "must have 0 buffers"),
        ({"type": "upload", "action": UPLOAD, "name": "x"}, [], "must have 1 buffers"),
        ({"type": "upload", "action": UPLOAD, "name": "x", "content": "fight.json"}, [], "the fields"),
        ({"type": "upload", "action": BUTTON, "name": "x"}, [b""], "accepts .'action'"),
        (HELLO | {"tab": {"left-out": 1}}, [], "hello.tab must be"),
        ({"type": "kept", "kinds": [], "items": {"fight": [["x"], 1, 0]}}, [], "kept.items must be"),
        ({"type": "kept", "kinds": [], "items": {"fight": ["x", 1, -1]}}, [], "kept.items must be"),
        ({"type": ["action"]}, [], "type must be one of"),
        ("action", [], "type must be one of"),
    ],
)
def test_malformed_message_reaches_no_handler(line, calls, message, buffers, reason):
    with pytest.raises(MessageError, match=reason):
        line.hear(message, buffers)
    assert not calls and not line.is_open


def test_upload_is_bytes_within_its_size_limit(line, calls):
    for content in (b"{}", bytes(1_000_001)):
        line.hear({"type": "upload", "action": UPLOAD, "name": "a.json"}, [memoryview(content)])
    line.hear({"type": "oversized_upload", "action": UPLOAD})
    assert calls == [("a", b"{}"), *["The file is larger than the limit of 1 MB."] * 2]


@pytest.mark.parametrize("stored_text", ["{", "[]", '{"too-long-for-a-link-0": ["x"]}'])
def test_malformed_tab_storage_supplies_no_parameter(stored_text):
    page = open_page(Host(served=True, root="/"))
    query = "?rules.die_formula=too-long-for-a-link-0"
    page.line.hear(HELLO | {"query": query, "tab": {"left-out": stored_text}})
    page.line.wire.close()
    open_page(Host())
    assert "too long for a link" in page.rules.errors[0].reason


def test_only_complete_widget_messages_reach_the_kernel():
    def serialize(message_type):
        return [json.dumps({"msg_type": message_type}).encode(), b"{}", b"{}", b"{}"]

    assert is_widget_message("shell", serialize("comm_msg"))
    assert not is_widget_message("shell", serialize("execute_request"))
    assert not is_widget_message("control", serialize("comm_msg"))
    with pytest.raises(MessageError):
        is_widget_message("shell", serialize("comm_msg")[:3])
