"""The declared shape of each message from the browser. No handler gets a message that does not match."""

import json
from collections.abc import Mapping, Sequence
from types import UnionType
from typing import Any, TypedDict, get_args, get_origin

Message = dict[str, Any]


class MessageError(ValueError):
    """A message does not have its declared shape."""


class Empty(TypedDict):
    pass


class Hello(TypedDict):
    query: str
    shared: bool
    returned: bool
    tab: dict[str, str]


class StorageSnapshot(TypedDict):
    kinds: list[str]
    items: dict[str, tuple[str | None, int, int]]  # each key's text, version and accepted write count


class Action(TypedDict):
    action: str
    value: str


class Upload(TypedDict):
    """It has exactly one buffer, which `parse_message` adds as the bytes `content`."""

    action: str
    name: str


class OversizedUpload(TypedDict):
    action: str


MESSAGE_SHAPES: Mapping[str, type] = {
    "hello": Hello,
    "kept": StorageSnapshot,
    "action": Action,
    "upload": Upload,
    "oversized_upload": OversizedUpload,
    "reset_rules": Empty,
    "settle": Empty,
}
# The Jupyter messages that widgets need. None of them executes code.
KERNEL_MESSAGE_TYPES = ("comm_open", "comm_close", "comm_msg", "comm_info_request", "kernel_info_request")
KERNEL_MESSAGE_PARTS = ("header", "parent_header", "metadata", "content")


def has_shape(value: object, shape: Any) -> bool:
    """Whether the JSON `value` matches the annotation `shape`. An `int` is a count, so never negative.

    >>> has_shape(["a", 1], tuple[str, int]), has_shape(["a", True], tuple[str, int])
    (True, False)
    """
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is UnionType:
        return any(has_shape(value, option) for option in arguments)
    if origin is dict:
        return isinstance(value, dict) and all(has_shape(item, arguments[1]) for item in value.values())
    if origin is list:
        return isinstance(value, list) and all(has_shape(item, arguments[0]) for item in value)
    if origin is tuple:
        if not isinstance(value, list | tuple) or len(value) != len(arguments):
            return False
        return all(map(has_shape, value, arguments, strict=True))
    return type(value) is shape and not (isinstance(value, int) and value < 0)


def parse_message(message: object, buffers: Sequence[bytes | memoryview] = ()) -> Message:
    """Return the validated `message`, or raise MessageError."""
    message_type = message.get("type") if isinstance(message, dict) else None
    if (
        not isinstance(message, dict)
        or not isinstance(message_type, str)
        or message_type not in MESSAGE_SHAPES
    ):
        raise MessageError(
            f"A message's type must be one of {list(MESSAGE_SHAPES)}, not {message_type!r:.80}."
        )
    fields = MESSAGE_SHAPES[message_type].__annotations__
    if (names := message.keys() - {"type"}) != fields.keys():
        raise MessageError(
            f"{message_type} must have the fields {sorted(fields)}, not {sorted(names)!r:.80}."
        )
    for name, shape in fields.items():
        if not has_shape(message[name], shape):
            shape_name = shape if get_origin(shape) else shape.__name__
            raise MessageError(f"{message_type}.{name} must be {shape_name}, not {message[name]!r:.80}.")
    if len(buffers) != (buffer_count := int(message_type == "upload")):
        raise MessageError(f"{message_type} must have {buffer_count} buffers, not {len(buffers)}.")
    return message | {"content": bytes(buffers[0])} if buffers else message


def is_widget_message(channel: str, parts: Sequence[bytes]) -> bool:
    """Whether a serialized Jupyter message may reach the kernel. A malformed one raises ValueError."""
    sections = [json.loads(part) for part in parts[: len(KERNEL_MESSAGE_PARTS)]]
    if [type(section) for section in sections] != [dict] * len(KERNEL_MESSAGE_PARTS):
        raise MessageError(f"A kernel message must start with the JSON objects {KERNEL_MESSAGE_PARTS}.")
    return channel == "shell" and sections[0].get("msg_type") in KERNEL_MESSAGE_TYPES
