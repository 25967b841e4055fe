import asyncio
import gc
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from gloaming.engine.hosting import limits
from gloaming.tui.ssh import keyboard
from gloaming.tui.ssh.keyboard import Keyboard, clamped_size
from gloaming.tui.textual_internals import forget_closed_apps
from support.ssh import PATIENCE, until

END = b"\x06"


def named(event):
    if isinstance(event, events.Paste):
        return f"<{event.text}>"
    return event.key if isinstance(event, events.Key) else type(event).__name__


async def read(keys, last="ctrl+f"):
    found = []
    async with asyncio.timeout(PATIENCE):
        async for event in keys.events():
            if named(event) == last:
                return found
            found.append(named(event))
    raise AssertionError("The keyboard fell silent.")


async def heard(*packets):
    warnings = []
    keys = Keyboard(warnings.append)
    for packet in (*packets, END):
        keys.receive(packet)
    return await read(keys), warnings


def byte_by_byte(data):
    return [data[n : n + 1] for n in range(len(data))]


async def test_keys_pastes_and_clicks_survive_being_split_anywhere():
    data = "é\x1b[A\x1b[200~one\rtwo ◆\x1b[201~\r\x1b[<0;3;4Mx".encode()
    expected = ["é", "up", "<one\rtwo ◆>", "enter", "MouseDown", "x"], []
    assert await heard(data) == expected
    assert await heard(*byte_by_byte(data)) == expected


async def test_a_lone_escape_arrives_with_no_key_after_it():
    keys = Keyboard(print)
    keys.receive(b"a\x1b")
    assert await read(keys, last="escape") == ["a"]


@pytest.mark.parametrize("bad", [b"\x1b[99999999999u", b"\x1b[:;:u", b"\xff\xfe", b""])
async def test_keys_go_on_after_a_malformed_sequence(bad):
    assert await heard(b"a", bad, b"b") == (["a", "b"], [])


async def test_a_keyboard_that_is_done_with_is_forgotten():
    keys = Keyboard(print)
    keys.receive(b"a" + END)
    await read(keys)
    parser = weakref.ref(keys._parser)
    del keys
    forget_closed_apps()
    await until(lambda: gc.collect() >= 0 and parser() is None)


async def test_a_size_reported_among_the_keys_is_ignored():
    assert await heard(b"\x1b[48;9999;9999;1;1t") == ([], [])


def test_sizes_are_clamped():
    assert [clamped_size(*size) for size in ((0, 0), (1, 1), (2**32 - 1, 10**6))] == [(80, 24), (1, 1), (400, 150)]


async def test_many_resizes_come_to_one():
    keys = Keyboard(print)
    for columns in range(30, 300):
        keys.resize(columns, 40)
    keys.receive(END)
    assert await read(keys) == ["Resize"]
    assert keys.size == (299, 40)


async def test_the_longest_paste_arrives_and_a_longer_one_is_dropped_whole():
    longest = b"x" * limits.PASTE
    assert await heard(b"\x1b[200~" + longest + b"\x1b[201~") == ([f"<{longest.decode()}>"], [])
    found, [warning] = await heard(b"\x1b[200~", *[b"say x\r" * 5000] * 40, b"\x1b[201~a")
    assert found == ["a"]
    assert "at most 20,000 characters" in warning


async def test_a_paste_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(keyboard, "_PASTE_ENDS_SECONDS", -1)
    assert await heard(b"\x1b[200~half", b"a") == (["a"], [])


async def test_a_flood_is_dropped_up_to_the_next_pause(monkeypatch):
    warnings = []
    keys = Keyboard(warnings.append)
    monkeypatch.setattr(keyboard, "_FLOOD_ENDS_SECONDS", PATIENCE)
    for _ in range(100):
        keys.receive(b"damage mara 1\r" * 1000)
    monkeypatch.setattr(keyboard, "_FLOOD_ENDS_SECONDS", -1)
    keys.receive(b"a" + END)
    assert await read(keys) == ["a"]
    assert warnings == ["More than 8,192 keys came at once, so they were dropped."]


async def test_the_loop_is_given_up_every_few_keys():
    keys, found, steps = Keyboard(print), [], []
    keys.receive(b"x" * 50)

    async def take():
        async for event in keys.events():
            found.append(event)

    taking = asyncio.create_task(take())
    async with asyncio.timeout(PATIENCE):
        while len(found) < 50:
            before = len(found)
            await asyncio.sleep(0)
            steps.append(len(found) - before)
    taking.cancel()
    assert max(steps) <= 8


@settings(max_examples=200)
@given(st.lists(st.sampled_from([b"\x1b", b"[", b"200~", b"201~", b"<", b";", b":", b"9", b"u", b"M", b"\xc3"])))
def test_no_bytes_break_the_keyboard(pieces):
    async def last_key():
        return (await heard(*pieces, b"\x1b[201~\x1b[A"))[0]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keyboard, "_BATCH", 10**6)
        patch.setattr(limits, "KEYS_PER_SECOND", 10**9)
        assert asyncio.run(last_key())[-1] == "up"


async def test_escape_is_a_key_in_a_packet_of_its_own_and_alt_with_a_letter():
    assert await heard(b"\x1b", b"d", b"\x1bd", b"\x1b\r") == (["escape", "d", "alt+d", "escape+enter"], [])


async def test_an_alt_key_is_not_cut_in_two_by_a_long_packet():
    found, _ = await heard(b"x" * (keyboard._PIECE - 1) + b"\x1bd")
    assert found[-2:] == ["x", "alt+d"]
