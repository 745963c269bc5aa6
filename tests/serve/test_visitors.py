from unittest.mock import Mock

from rmwidgets.serve import visitors
from rmwidgets.serve.room import Room


def door(places):
    return visitors.Visitors(Room.within(10_000, places))


def a_minute_later(monkeypatch):
    later = visitors.time.monotonic() + 61
    monkeypatch.setattr(visitors, "time", type("Clock", (), {"monotonic": lambda: later}))


def test_only_the_connected_and_those_still_loading_keep_their_kernels(monkeypatch):
    table = door(5)
    reader, crawler, leaver, slow_phone = visits = [table.admit(Mock) for _ in range(4)]
    for visit in visits:
        visit.wait_for_browser()
    assert table.connect(reader, "Ann", "socket") and table.connect(leaver, "Bob", "socket")
    table.disconnect(leaver, "socket")
    a_minute_later(monkeypatch)
    slow_phone.wait_for_browser()
    table.sweep()
    assert list(table.visits.values()) == [reader, slow_phone]
    assert [visit.kernel.end.called for visit in visits] == [False, True, True, False]


def test_two_who_arrive_together_cannot_share_the_last_place():
    table = door(1)
    first, second = table.admit(Mock), table.admit(Mock)
    assert table.connect(first, "Ann", "socket") and not table.connect(second, "Bob", "socket")
    assert list(table.visits) == [first.id] and table.admit(Mock) is None


def test_nobody_is_admitted_after_closing():
    table = door(5)
    starting = table.admit(Mock)
    table.close()
    assert starting.kernel.end.called and table.admit(Mock) is None
