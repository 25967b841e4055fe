"""The page in Chromium: at a phone's size, by touch, over plain HTTP under a name that is not localhost."""

import asyncio
import os
import time
from contextlib import AsyncExitStack

import pytest

from gloaming.engine.hosting import limits
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.web.session import Session
from support.browser import CHROMIUM, LAPTOP, NAME, PHONE, TELEVISION, Tab, chromium
from support.ssh import until
from support.web import WebHosted

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("REQUIRE_BROWSER"),
    reason="the page was not tried in a browser, because chromium is not installed",
)

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
FIGHT = "fight rook=6 mara=5 brick=2"
TRAITS = {
    "v5": ["Dexterity", "Stealth"],
    "v20": ["Dexterity", "Stealth"],
    "nwod": ["Wits", "Composure"],
    "sundown": ["Agility", "Stealth"],
    "coterie": ["Wits"],
}
# Anything wider than the screen, any control with no name, and any box whose text would make iOS zoom.
FLAWS = """[
  ...[...document.querySelectorAll("html, .page, .dock, .stream")].filter((one) => one.scrollWidth > one.clientWidth),
  ...[...document.querySelectorAll("button, input, select")].filter((one) => !(one.ariaLabel ?? one.textContent)),
  ...[...document.querySelectorAll("input, select")].filter((one) => parseFloat(getComputedStyle(one).fontSize) < 16),
].map((one) => one.outerHTML.slice(0, 200))"""
# Any word or figure in a row of odds that takes more than one line.
WRAPPED_ODDS = """[...document.querySelectorAll(".contests :is(small, b)")].filter((one) => {
  const range = document.createRange();
  range.selectNodeContents(one);
  return range.getClientRects().length > 1;
}).map((one) => one.textContent)"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as address:
        yield address


@pytest.fixture
async def host(room):
    async with WebHosted(room, public_url=f"http://{NAME}") as hosted:
        yield hosted


@pytest.fixture
async def visit(browser, host):
    tabs = []
    async with AsyncExitStack() as stack:

        async def visit(link, size=PHONE):
            tabs.append(await stack.enter_async_context(Tab(browser, size)))
            await tabs[-1].open(link)
            return tabs[-1]

        yield visit
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
async def sam(visit, host):
    return await visit(host.link("sam"))


async def tap(tab, *names, within="body"):
    for name in names:
        await tab.tap(name, within)


async def roll_real_dice(tab, *faces):
    await tab.tap("Real dice")
    await tap(tab, *map(str, faces), within=".keypad")
    await tab.tap("Roll", ".panel")


def rolls(host):
    return [roll for entry in host.table.log.forwards() for roll in entry.rolls]


def cut_off(host):
    for socket in list(host.web.shared.seated):
        socket.transport.abort()


async def test_two_traits_show_their_odds_and_are_rolled(sam, host):
    assert await sam.run("[isSecureContext, location.hash, innerWidth]") == [False, "", 360]
    await tap(sam, "Dexterity", "Stealth", "Difficulty up", "Difficulty up")
    await sam.sees("Dexterity 3 + Stealth 1 = 4 dice, 2 Hunger · difficulty 2 69% to win", ".odds")
    await sam.tap("Surge", ".panel")
    await sam.sees("89% to win", ".odds")
    await sam.tap("Roll", ".panel")
    await sam.sees("against 2", ".result")
    assert host.said()[-1] == "mara: roll dexterity+stealth diff 2 surge"


@pytest.mark.parametrize("system", SYSTEMS)
async def test_each_system_rolls_and_fits_a_phone(sam, host, system):
    await tap(sam, *TRAITS[system])
    await sam.sees("to win", ".odds")
    await sam.tap("More", ".panel")
    await sam.sees("or more", ".panel")
    assert await sam.run(FLAWS) == []
    await sam.tap("Roll", ".panel")
    await sam.sees(" + ".join(TRAITS[system]), ".result")
    shown = await sam.run("[...document.querySelectorAll('.result .die')].map((die) => Number(die.textContent))")
    assert shown == [die.face for die in rolls(host)[-1].dice]
    for page in ("Fight" if "Fight" in await sam.text("nav") else "Act", "Log", "Talk", "Table", "More"):
        await sam.tap(page, "nav")
        await sam.sees(page, "nav [aria-current=page]")
        assert await sam.run(FLAWS) == []


async def test_real_dice_are_entered_and_tapped_dice_are_rolled_again(sam, host):
    await tap(sam, "Dexterity", "Stealth", "Real dice")
    await sam.tap("Roll", ".panel")
    await sam.sees("Tap the faces of your dice first")
    await sam.tap("Real dice")
    await roll_real_dice(sam, 2, 3, 7, 4)
    await sam.sees("real dice", ".result")
    await sam.tap("Die 4")
    await sam.sees("That die has to stand")
    await tap(sam, "Die 2", "Reroll 1")
    await sam.sees("spends 1 Willpower", ".result")
    assert host.said()[-1] == "mara: reroll 3"
    faces = [die.face for die in rolls(host)[-1].dice]
    assert (faces[0], *faces[2:]) == (2, 7, 4)


async def test_an_offered_effect_and_a_specialty_are_taken(sam, host):
    host.play("add mara advantage Beautiful 2")
    await tap(sam, "Charisma", "Persuasion")
    await sam.tap("Beautiful", ".panel")
    await sam.sees("Beautiful", ".odds")
    await tap(sam, "Persuasion", "Brawl")
    await sam.tap("Grappling", ".panel")
    await sam.sees("Grappling", ".odds")


async def test_a_packs_rules_reach_a_page_that_is_open(sam, host, chronicle):
    (chronicle / "packs").mkdir(exist_ok=True)
    (chronicle / "packs/marsh.toml").write_text(
        'system = "v5"\n[[gear]]\nname = "Wisp Lamp"\neffects = [{ on = "mental", dice = 3, offered = true }]\n'
    )
    await until(lambda: "Wisp Lamp" in host.room.connect(STORYTELLER).view.rule_names("gear"))
    host.play("add mara gear Wisp Lamp")
    await tap(sam, "Wits", "Awareness")
    await sam.tap("Wisp Lamp", ".panel")
    await sam.sees("3 Wisp Lamp = 9 dice", ".odds")


async def test_a_power_is_used_and_ended(sam, host):
    await sam.tap("Use Prowess")
    await sam.sees("50% to pass the Rouse check", ".odds")
    await roll_real_dice(sam, 2)
    await sam.sees("Prowess", "header")
    assert await sam.run("!!document.querySelector('header [aria-label=\"3 of 5\"]')")
    await sam.tap("End Prowess")
    await sam.misses("Prowess", "header")


async def test_a_track_a_rouse_a_saved_roll_and_an_undo(sam, host):
    await tap(sam, "Mark Health", "Health", "Mark aggravated", "Close")
    await host.played("damage mara 1 aggravated")
    await tap(sam, "Log", "Undo")
    await sam.until("document.querySelector('.stream .struck')?.textContent.includes('aggravated')")
    await tap(sam, "Sheet", "Rouse")
    await sam.tap("Roll", ".panel")
    await sam.sees("Rouse", ".result")
    await sam.tap("Notice")
    await sam.tap("Roll", ".panel")
    await host.played("mara: notice")
    assert host.said()[-5:-1] == ["damage mara 1 superficial", "damage mara 1 aggravated", "mara: undo", "mara: rouse"]


async def test_a_pool_is_kept_as_a_saved_roll(sam, host):
    await tap(sam, "Dexterity", "Stealth", "Difficulty up")
    await sam.tap("More", ".panel")
    await sam.write("Its name", "Slip past")
    await tap(sam, "Save", "Slip past")
    await sam.sees("Dexterity 3 + Stealth 1 = 4 dice, 2 Hunger · difficulty 1", ".odds")


async def test_a_tap_that_waits_for_the_storyteller_says_so(sam, host):
    host.play("rule approve_edits on")
    await sam.tap("Less Hunger")
    await sam.sees("Waiting for the Storyteller", ".result")


async def test_a_defence_is_picked_by_its_odds_and_a_turn_is_taken(sam, host):
    host.play(FIGHT, "rook: attack mara")
    await sam.sees("Rook attacks Mara Voss", ".prompt")
    await sam.sees("with crowbar", ".prompt")
    await sam.sees("Against 78% 2 dice", ".prompt")
    assert await sam.run(WRAPPED_ODDS) == []
    await sam.tap("Evade")
    await sam.sees("Mara Voss · Evade", ".result")
    await tap(sam, "Fight")
    await sam.sees("Rook", ".order [aria-current=true]")
    host.play("next")
    await sam.sees("Your turn, Mara Voss")
    await tap(sam, "Brick", "Attack", "Knife")
    await sam.tap("Roll", ".panel")
    await sam.sees("Attack on Brick", ".result")
    await sam.tap("End turn")
    await sam.sees("Brick", ".order [aria-current=true]")


async def test_a_phone_that_is_cut_off_says_so_and_comes_back_in_place(sam, host, monkeypatch):
    await tap(sam, "Dexterity", "Stealth")
    await sam.sees("4 dice", ".odds")
    place = await sam.run("document.querySelector('.page').scrollTop")
    with monkeypatch.context() as away:
        away.setattr(limits, "WEB_SOCKETS", 0)
        cut_off(host)
        await sam.sees("Offline")
        await sam.tap("Roll", ".panel")
        await sam.sees("You are offline, so that was not done")
        host.play("set mara stealth 3")
    await sam.run("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    await sam.sees("Dexterity 3 + Stealth 3 = 6 dice", ".odds")
    await sam.misses("offline")
    assert await sam.run("document.querySelector('.page').scrollTop") == place > 0
    assert rolls(host) == []
    await sam.tap("Talk")
    await sam.reload()
    await sam.sees("Talk", "nav [aria-current=page]")


async def test_a_tap_whose_answer_is_lost_is_played_once(sam, host, monkeypatch):
    answer, heard = Session._answer, []

    def answer_and_drop(session, request):
        if request["type"] == "play":
            heard.append(request)
            if len(heard) == 1:
                cut_off(host)
        return answer(session, request)

    monkeypatch.setattr(Session, "_answer", answer_and_drop)
    await sam.tap("Wits")
    await sam.tap("Roll", ".panel")
    await sam.sees("Wits", ".result")
    assert heard == [heard[0]] * 2
    assert len(rolls(host)) == 1


async def test_a_socket_that_died_in_silence_is_given_up(sam, host):
    await sam.tap("Wits")
    await sam.sees("to win", ".odds")
    (dead,) = host.web.shared.seated
    dead.transport.pause_reading()
    await sam.tap("Roll", ".panel")
    await sam.sees("Wits", ".result")
    # The first copy of the tap arrives after all.
    dead.transport.resume_reading()
    await until(lambda: dead not in host.web.shared.seated)
    assert len(rolls(host)) == 1


async def test_the_second_half_of_a_double_tap_plays_nothing(visit, host):
    sam = await visit(host.link("sam"), LAPTOP)
    host.play("fight mara=9 rook=5", "assign rook to sam")
    place, now = await sam.place_of("End turn"), time.time()
    await sam.press(*place, timestamp=now)
    await sam.sees("Your turn, Rook")
    await sam.press(*place, timestamp=now + 0.1)
    await sam.tap("Mark Health")
    await until(lambda: host.said()[-1].startswith("damage"))
    assert len([line for line in host.said() if line.endswith("next")]) == 1


async def test_talk_and_whispers_are_marked_until_they_are_read(sam, host):
    await tap(sam, "Table", "Sheet", within="nav")
    host.play("whisper sam It is a trap", "whisper kit Not for sam", "note shared A torn ticket")
    await sam.place_of("Table, 1 unread")
    await sam.reload()
    await sam.tap("Talk, 1 unread")
    await sam.sees("It is a trap", ".stream")
    await sam.choose("To whom", "Whisper to storyteller")
    await sam.write("Message", "I know: it’s #9")
    await sam.enter()
    await sam.sees("sam whispers to storyteller I know: it’s #9", ".stream")
    await sam.choose("To whom", "To everyone")
    await sam.write("Message", "After you")
    await sam.tap("Send")
    await sam.sees("Mara Voss After you", ".stream")
    await sam.tap("Table")
    await sam.sees("A torn ticket", ".handout")
    assert await sam.text("nav .badge:not(.of-log)") == ""


async def test_a_handout_is_marked_read_and_withheld_again(sam, host):
    await tap(sam, "Table", "Sheet", within="nav")
    host.play(
        "write Ledger: The buyer is Zebulon.", "write Torn Ticket: Come at **midnight**, says [[Ledger]]. <i>x</i>"
    )
    host.play("show Torn Ticket")
    await tap(sam, "Table, 1 unread", "Torn Ticket")
    await sam.sees("midnight", ".handout .bold")
    await sam.sees("<i>x</i>", ".handout")
    assert "Zebulon" not in await sam.text()
    host.play("withhold Torn Ticket")
    await sam.misses("midnight", ".page")


async def test_users_text_stays_text(sam, host):
    host.play(f"rename mara {MARKUP}", f"say {MARKUP}", f"note shared {MARKUP}", f"scene {MARKUP}", f"5 # {MARKUP}")
    for page in ("Sheet", "Log", "Talk", "Table"):
        await sam.tap(page, "nav")
        await sam.sees("<b>bold</b>", "h1" if page == "Sheet" else ".page")
        assert await sam.run("document.querySelectorAll('img').length") == 0
        assert await sam.run(FLAWS) == []


async def test_any_line_is_completed_previewed_and_refused_in_words(sam, host):
    await tap(sam, "Log", "Type a line")
    await sam.write("Any line", "wits + zzz")
    await sam.enter()
    await sam.sees("zzz", ".dock [role=alert]")
    await sam.write("Any line", "wits + awarneses")
    await sam.enter()
    await sam.tap("Try:")
    await sam.sees("Awareness 2", ".odds")
    await sam.write("Any line", "wits + awa")
    await sam.tap("awareness")
    await sam.sees("Wits 4 + Awareness 2", ".odds")
    await sam.enter()
    await sam.sees("Wits + Awareness", ".result")


async def test_experience_is_spent_and_files_are_saved(sam, host, tmp_path):
    host.play("xp mara 10", "say for the recap")
    await sam.tap("More", "nav")
    await tap(sam, "Experience", "Stealth 2", "Do it")
    await sam.sees("4 unspent")
    await sam.save_downloads_in(tmp_path)
    await sam.tap("More", "nav")
    for button, name, words in [
        ("Save my sheet", "mara-voss.html", "Mara Voss"),
        ("Save the recap", "night-market-session-1.html", "for the recap"),
    ]:
        await sam.tap(button)
        await until(lambda file=tmp_path / name, words=words: file.exists() and words in file.read_text())


async def test_a_newcomer_makes_a_character_and_marks_the_groups_sheet(visit, host):
    ada = await visit(host.link("ada"))
    await ada.tap("Make a character")
    await ada.write("Name", "Ada Quill")
    await tap(ada, "Do it", "Clan")
    await ada.tap("Clan", ".line")
    await ada.tap("Brujah")
    await ada.sees("Potence", ".facts")
    await tap(ada, "Save", "Attributes", "More Strength", "Done")
    await ada.sees("Vampire · Brujah")
    await ada.until("!!document.querySelector('[aria-label=\"2\"]')")
    await tap(ada, "Table", "Edit", "More Chasse")
    await ada.tap("Log")
    await ada.sees("Chasse", ".stream")


async def test_a_television_has_the_order_the_latest_roll_the_clocks_and_a_pause(visit, sam, host):
    tv = await visit(host.link("tv", "spectator"), TELEVISION)
    host.play(FIGHT, "clock Sirens 6", "tick Sirens 2", "mara: wits+awareness", "mara: dex+stealth secret")
    await tv.sees("Rook", ".order [aria-current=true]")
    await tv.sees("Sirens 2/6")
    await tv.sees("Wits + Awareness", ".latest")
    assert await tv.run("document.querySelector('.latest .die').offsetHeight") > 80
    host.play("force mara: attack rook surge")
    await tv.sees("Rouse", ".latest")
    assert await tv.run("[...document.querySelectorAll('.latest')].every((it) => it.scrollHeight <= it.clientHeight)")
    await sam.tap("More", "nav")
    await sam.tap("Call a pause")
    await asyncio.gather(tv.sees("PAUSE"), sam.sees("PAUSE"))
    assert "Stealth" not in await tv.text()


async def test_a_wrong_link_and_a_revoked_seat_are_told_so(visit, sam, host):
    stranger = await visit(f"http://{NAME}:{host.web_port}/#wrong")
    await stranger.sees("This link opens no seat")
    host.play("revoke sam")
    await sam.misses("Mara")
    assert "seat" in await sam.text("[role=alert]")


async def test_a_qr_code_works_once_and_its_browser_keeps_the_seat(visit, host):
    host.play("invite sam web")
    link = host.room.connect(STORYTELLER).one_time_link("sam").replace(NAME, f"{NAME}:{host.web_port}")
    sam = await visit(link)
    await sam.sees("Mara Voss")
    await (await visit(link)).sees("This link opens no seat")
    await sam.call("Page.navigate", url="about:blank")
    await sam.open(link)
    await sam.sees("this is the seat that you had")
    await sam.sees("Mara Voss")


async def test_the_look_follows_the_phone_until_one_is_chosen(sam):
    ground = "getComputedStyle(document.body).backgroundColor"
    await sam.until(f"{ground} === 'rgb(20, 17, 23)'")
    await sam.prefer("light")
    await sam.until(f"{ground} === 'rgb(247, 241, 227)'")
    await sam.tap("More", "nav")
    await sam.tap("Dark")
    await sam.reload()
    assert await sam.run(ground) == "rgb(20, 17, 23)"


async def test_a_browser_that_changes_seat_starts_at_the_sheet(sam, host):
    await tap(sam, "More", "Experience")
    await sam.sees("unspent")
    await sam.run(f"history.replaceState(null, '', {host.link('jo')!r})")
    await sam.reload()
    await sam.sees("Make a character", ".on-sheet")
