"""A game through the socket, using only what the server has sent."""

from contextlib import closing

import pytest

from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.model.work import finished
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table import exports
from gloaming.engine.table.opening import open_table
from gloaming.sample_chronicles import copy_sample
from gloaming.tui.room import Room
from gloaming.web import feed, replays
from support.ssh import until
from support.web import WebHosted

PACK = """
[[gear]]
name = "Lucky Coin"
effects = [{ on = "roll", dice = 2, offered = true }]
"""


def rolls_made(host):
    return [entry for entry in host.table.log.forwards() if entry.rolls]


def faces(entry):
    return [die["face"] for die in entry["lines"][0]["dice"]]


def named(items, name):
    return next(item for item in items if name in (item.get("name"), item.get("label")))


def roll_of(page, *traits, **settings):
    return {"command": "roll", "character": page.me, "values": {"pool": list(traits)}, **settings}


@pytest.mark.parametrize("system", SYSTEMS)
async def test_taps_make_a_roll_with_a_packs_offer_and_real_dice_in_every_system(system, tmp_path):
    folder = copy_sample(system, tmp_path / "copy")
    (folder / "packs").mkdir(exist_ok=True)
    (folder / "packs/luck.toml").write_text(PACK)
    with closing(Room(open_table(folder, dice=RandomDice(1)))) as room:
        async with WebHosted(room) as host:
            page = await host.page(room.connect(STORYTELLER).seats()[1].name)
            host.play(f"add {page.sections[f'character/{page.me}']['handle']} gear Lucky Coin")
            traits = [row["trait"] for row in page.rows if row["trait"] and row["gauge"]["style"] != "boxes"]
            draft = roll_of(page, traits[1])
            plain = await page.ask("controls", **draft)
            assert 0 < plain["preview"]["win"] < named(plain["offers"], "Lucky Coin")["win"]
            assert [one["name"] for one in plain["options"]] == [
                one["word"] for one in page.sections["rules"]["options"]
            ]

            taken = await page.ask("controls", **draft, offers=["Lucky Coin"])
            assert named(taken["offers"], "Lucky Coin")["on"]
            assert taken["preview"]["pool"]["total"] == plain["preview"]["pool"]["total"] + 2
            assert (await page.ask("chart", **draft))["chart"]["rows"]

            dice = [taken["sides"] - 2] * len(taken["dice"])
            entry = await page.play(**draft, offers=["Lucky Coin"], dice=dice, note="by thumb")
            assert (faces(entry), entry["note"]) == (dice, "by thumb")
            assert [die["special"] for die in entry["lines"][0]["dice"]] == taken["dice"]
            for action in page.sections[f"actions/{page.me}"]:
                assert (await page.ask("controls", command=action["name"], character=page.me))["ok"], action
            assert (await page.ask("experience"))["ledger"]
            assert (await page.ask("amendments", character=page.me))["roll"]["entry"] == entry["id"]


async def test_a_difficulty_a_specialty_and_a_surge_change_the_pool(host):
    host.play("add mara specialty stealth Rooftops")
    sam = await host.page("sam")
    word = dict(named(sam.rows, "Stealth")["specialties"])["Rooftops"]
    plain = (await sam.ask("preview", **roll_of(sam, "dexterity", "stealth")))["preview"]
    draft = roll_of(sam, "dexterity", word, difficulty=4, modifier=-1, options={"surge": True})
    controls = await sam.ask("controls", **draft)
    assert controls["preview"]["pool"]["difficulty"] == 4
    assert controls["preview"]["pool"]["total"] > plain["pool"]["total"]
    assert named(controls["options"], "surge")["on"]
    assert "Storyteller's characters" in named(controls["options"], "half")["blocked"]
    short = await sam.attempt(**draft, dice=[6] * len(controls["dice"]))
    assert short["problem"] == "more dice"
    assert "1 more face" in short["text"]


async def test_tapped_dice_are_rerolled_and_the_first_entry_is_sent_again_as_amended(host):
    host.play("set mara hunger 1")
    sam, kit = await host.page("sam"), await host.page("kit")
    first = await sam.play("5 dice 2 3 4 8 2")
    roll = (await sam.ask("amendments", character=sam.me))["roll"]
    reroll = next(one for one in roll["amendments"] if one["parameter"])
    assert (reroll["command"], reroll["pickable"], reroll["most"]) == ("reroll", [True] * 4 + [False], 3)
    again = await sam.play(command="reroll", character=sam.me, values={reroll["parameter"]: [2, 4]}, dice=[9, 7])
    assert faces(again) == [9, 3, 7, 8, 2]
    assert (await kit.settled()).entries[first["id"]]["amended"]
    assert not any(one["parameter"] for one in (await sam.ask("amendments", character=sam.me))["roll"]["amendments"])


async def test_taps_mark_a_track_rouse_make_a_saved_roll_spend_experience_and_undo(host):
    host.play("award mara 30", "mara: save sneak dex+stealth")
    sam = await host.page("sam")
    await sam.play(named(sam.rows, "Health")["markings"][-1]["more"])
    assert named(sam.rows, "Health")["gauge"]["marks"][0] == 3
    await sam.play(command="undo")
    assert named(sam.rows, "Health")["gauge"]["marks"][0] == 0

    hunger = named(sam.rows, "Hunger")["gauge"]["value"]
    await sam.play(named(sam.sections[f"actions/{sam.me}"], "rouse")["line"], character=sam.me, dice=[1])
    assert named(sam.rows, "Hunger")["gauge"]["value"] == hunger + 1
    saved = await sam.play(named(sam.rows, "sneak")["roll"], difficulty=2)
    assert host.table.log.get(saved["id"]).rolls[0].pool.target == 2

    before = await sam.ask("experience", character=sam.me)
    price, specialty = named(before["prices"], "Stealth"), next(one for one in before["new"] if one["needs_name"])
    await sam.play(price["line"])
    await sam.play(specialty["line"] + "Rooftops")
    spent = (await sam.ask("experience"))["ledger"]["spent"] - before["ledger"]["spent"]
    assert spent == price["cost"] + specialty["cost"]


async def test_a_power_is_used_on_a_target_from_the_choices(host):
    host.play("add mara power Mesmerize", "set mara dominate 2", "reveal rook")
    sam = await host.page("sam")
    row = named(sam.rows, "Mesmerize")
    assert row["needs_target"]
    draft = {"command": "power", "character": sam.me, "values": {"power": row["name"]}}
    targets = named((await sam.ask("controls", **draft))["parameters"], "targets")["choices"]
    assert targets[0] == {"value": "rook", "label": "Rook"}
    draft["values"]["targets"] = [targets[0]["value"]]
    entry = host.table.log.get((await sam.play(**draft))["id"])
    (used,) = entry.invocations
    assert (used.command, used.args["power"], list(used.args["targets"])) == ("power", "Mesmerize", ["rook"])


async def test_a_fight_has_its_order_a_turn_a_target_and_a_defence_with_odds(host):
    sam = await host.page("sam")
    host.play("fight mara=9 idris=7 rook=5")
    await sam.settled()
    rook = sam.character("Rook")
    assert [row["who"] for row in sam.sections["fight"]["rows"]] == [sam.me, sam.character("Idris")["id"], rook["id"]]
    assert sam.sections["turn"]["acting"] == "Mara Voss"
    assert sam.sections[f"targets/{sam.me}"][0] == rook["id"]
    attack = named(sam.sections[f"actions/{sam.me}"], "attack")
    await sam.play(command="attack", character=sam.me, values={attack["target"]: rook["handle"]})
    assert "no major action left" in named(sam.sections[f"actions/{sam.me}"], "attack")["blocked"]

    host.play("next", "next", "force rook: attack mara")
    [prompt] = (await sam.settled()).sections["prompts"]
    assert sam.sections["turn"]["acting"] == ""
    assert prompt["facts"] == ["with crowbar", "Health 5/5"]
    evade = next(answer for answer in prompt["answers"] if answer["is_default"])
    assert evade["pool"].startswith("Dexterity")
    assert evade["win"] is None
    chances = [chance for _, chance in evade["contests"]]
    assert chances == sorted(chances, reverse=True)
    assert len(chances) == 5
    await sam.play(evade["line"], options={"surge": 1})
    assert sam.sections["prompts"] == []


async def test_a_page_is_sent_only_what_has_changed(host):
    sam = await host.page("sam")
    seen = len(sam.messages)
    host.play("idris: dex+stealth")
    await sam.settled()
    host.play("damage idris 1")
    await sam.settled()
    updates = [message for message in sam.messages[seen:] if message["type"] == "update"]
    assert [update.keys() - {"type"} for update in updates] == [{"entries"}, {"entries"}, {"sections"}]
    assert list(updates[2]["sections"]) == [f"character/{sam.character('Idris')['id']}"]


async def test_the_updates_add_up_to_what_a_fresh_page_is_sent(host):
    sam = await host.page("sam")
    lines = [
        *("fight mara=9 rook=5", "mara: attack rook", "mara: reroll", "undo", "redo", "rook: 5 secret", "reveal"),
        *("undo", "hide rook", "reveal rook", "condition mara stunned", 'everywhere "Rain" mod -1', "end fight"),
        *("assign juniper to sam", "note shared the door", "clock Alarm 4", "retire mara", "rename idris Id"),
        *("ask everyone wits", "rule entered_dice off", "delete wen", "pass 1 day"),
    ]
    for line in lines:
        host.play(f"force {line}")
        host.web.shared.joins.charge("sam", -1)
        fresh = await host.page("sam")
        await sam.settled()
        assert (sam.sections, sam.entries) == (fresh.sections, fresh.entries), line
        await fresh.socket.close()


async def test_a_tap_that_is_sent_again_is_answered_again_and_played_once(host):
    sam = await host.page("sam")
    tap = {"type": "play", "series": sam.welcome["series"], "id": 7, "line": "dex+stealth"}
    await sam.send(**tap)
    await until(lambda: rolls_made(host))
    sam.socket.transport.abort()
    woken = await host.page("sam")
    for _ in range(2):
        await woken.send(**tap)
        answer = await woken.answer()
        assert (answer["series"], answer["id"], answer["entry"]) == (tap["series"], 7, rolls_made(host)[0].id)
    assert len(rolls_made(host)) == 1
    await woken.send(**tap | {"id": 8})
    assert (await woken.answer())["ok"]
    await woken.play("dex+stealth", id=7)
    assert len(rolls_made(host)) == 3


async def test_a_tap_that_is_forgotten_or_from_before_a_restart_is_not_played(room, monkeypatch):
    monkeypatch.setattr(replays, "_ANSWERS_KEPT", 1)
    async with WebHosted(room) as host:
        sam, kit = await host.page("sam"), await host.page("kit")
        await sam.play("5")
        await sam.play("5")
        assert (await sam.attempt("5", id=1))["problem"] == "stale"
        assert (await kit.attempt("5", series=sam.welcome["series"], id=2))["problem"] == "stale"
    async with WebHosted(room) as again:
        page = await again.knock(host.tokens["sam"])
        assert (await page.attempt("5", series=sam.welcome["series"], id=2))["problem"] == "stale"
    assert len(rolls_made(host)) == 2


async def test_talk_and_whispers_cross_the_two_servers_as_text(host):
    sam, terminal = await host.page("sam"), await host.join("kit")
    seats = named((await sam.ask("controls", command="whisper"))["parameters"], "seat")["choices"]
    assert {"value": "kit", "label": "kit"} in seats
    await sam.play(command="whisper", values={"seat": "kit", "text": "<b>“psst”</b> # 1\x1b[2J\ud800"})
    await terminal.sees("sam whispers to kit: <b>“psst”</b>")
    assert b"\x1b[2J" not in terminal.received
    terminal.enter("whisper sam heard")
    await host.played("whisper sam heard")
    [line] = (await sam.settled()).entries[host.table.log.last_id]["lines"]
    assert (line["speaker"], line["to"], line["said"]) == ("kit", "sam", "heard")
    assert [seat["name"] for seat in sam.sections["seats"] if seat["here"]] == ["kit", "sam"]


async def test_a_typed_line_has_completions_and_its_mistake(host):
    sam = await host.page("sam")
    assert {"start": 4, "text": "stealth"} in (await sam.ask("preview", line="dex+stea"))["preview"]["completions"]
    assert (await sam.ask("preview", line="xyzzy"))["preview"]["problem"] == "wrong"
    assert "Mara Voss" in (await sam.attempt("ledger"))["replies"][0]
    assert "host's files" in (await sam.attempt("export"))["text"]


async def test_the_log_is_read_a_page_at_a_time_past_what_the_seat_may_not_read(host, monkeypatch):
    monkeypatch.setattr(feed, "PAGE", 4)
    monkeypatch.setattr(feed, "_MOST_READ", 6)
    host.play("mara: 5", *(f"say {number}" for number in range(9)), *["whisper kit hush"] * 15, "say 9")
    sam = await host.page("sam")
    page, said = sam.welcome["log"], []
    while True:
        said[:0] = [entry["lines"][0].get("said") for entry in page["entries"]]
        if not page["before"]:
            break
        page = await sam.ask("log", before=page["before"])
    assert said == [None, *map(str, range(10))]
    assert [entry["id"] for entry in (await sam.ask("log", before=6, kind="roll"))["entries"]] == [1]
    host.play(*["say more"] * 7, "undo 1")
    assert list((await sam.settled()).entries) == list(range(host.table.log.last_id - 3, host.table.log.last_id + 1))


async def test_a_seat_saves_its_own_sheet_and_the_players_recap(host):
    sam = await host.page("sam")
    host.play("say for all", "whisper sam for one")
    sheet, recap = await sam.ask("export", character=sam.me), await sam.ask("recap", format="markdown")
    assert (sheet["name"], sheet["media_type"]) == ("mara-voss.html", "text/html")
    assert "Mara Voss" in sheet["text"]
    assert recap["name"] == "night-market-session-1.md"
    assert "for all" in recap["text"]
    assert "for one" not in recap["text"]
    assert "not your character" in (await sam.ask("export", character=sam.character("Idris")["id"]))["text"]
    assert "no session 9" in (await sam.ask("recap", session=9))["text"]


async def test_play_goes_on_while_a_recap_is_written(host, monkeypatch):
    sam, kit = await host.page("sam"), await host.page("kit")
    host.play("say for all")
    is_wanted, steps = False, exports.recap_in_steps

    def endless(view, session):
        while not is_wanted:
            yield None
        yield from steps(view, session)

    monkeypatch.setattr(exports, "recap_in_steps", endless)
    await sam.send(type="recap", id=900)
    assert (await kit.play("5"))["kind"] == (await sam.play("5"))["kind"] == "roll"
    await until(lambda: any(message["type"] == "progress" for message in sam.messages))
    is_wanted = True
    assert "for all" in (await sam.answer())["text"]


def test_a_recap_outlasts_what_is_played_between_its_steps(chronicle):
    with closing(Room(open_table(chronicle))) as room:
        for number in range(5):
            room.table.run(STORYTELLER, f"say line {number}")
    with closing(Room(open_table(chronicle))) as room:
        steps = exports.recap_in_steps(room.table.view(STORYTELLER), None)
        while (recap := next(steps)) is None:
            room.table.run(STORYTELLER, "5")
    text = finished(exports.writing_recap(recap, html=False))
    assert [number for number in range(5) if f"line {number}" not in text] == []


async def test_a_spectator_has_the_order_the_rolls_and_the_clocks(host):
    tv = await host.page("tv", "spectator")
    host.play("fight mara=9 rook=5", "clock Alarm 4", "tick Alarm", "mara: dex+stealth")
    await tv.settled()
    assert tv.sections["fight"]["current"] == tv.character("Mara")["id"]
    assert [(task["name"], task["progress"]) for task in tv.sections["tasks"]] == [("Alarm", 1)]
    assert tv.entries[host.table.log.last_id]["lines"][0]["type"] == "roll"
    assert "no command “roll”" in (await tv.attempt(command="roll"))["text"]
