"""A Storyteller does every fight action by choosing from lists."""

from contextlib import closing

import pytest

from gloaming.engine.dice.reader import Reader
from gloaming.engine.dice.source import RandomDice
from gloaming.engine.model.errors import Refusal
from gloaming.engine.model.seat import STORYTELLER
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.systems.framework.actions import FIGHT
from gloaming.engine.table.opening import open_table
from gloaming.sample_chronicles import copy_sample
from gloaming.tui.room import Room
from gloaming.tui.screens.action_form import ActionForm
from gloaming.tui.widgets.dialog import Picker, Question
from support.app import Sitting
from support.toy import toy_game

# Words that a person makes up, which no list could hold.
OWN_WORDS = "the old door"


def fighting(system, folder):
    room = Room(open_table(copy_sample(system, folder / "copy"), dice=RandomDice(1)))
    view = room.table.view(STORYTELLER)
    if not view.fight:
        rows = [view.row(who) for who in view.cast]
        sides = [[row for row in rows if bool(row.player) == side][:2] for side in (True, False)]
        scores = (f"{row.handle}={20 - place}" for place, row in enumerate([*sides[0], *sides[1]]))
        room.table.run(STORYTELLER, f"fight {' '.join(scores)}")
    return closing(room)


def pick(sitting, label):
    """Walk down the open list to a choice, and take it."""
    picker = sitting.workspace.dialogs[-1]
    for _ in range([choice.label for choice in picker._found].index(label)):
        sitting.shell.press("down")
    return sitting.press("enter")


def form_of(sitting):
    return next((dialog for dialog in sitting.workspace.dialogs if isinstance(dialog, ActionForm)), None)


def open_row(sitting, label):
    sitting.shell.press("home")
    for _ in range(1 + [field.label for field in form_of(sitting).fields].index(label)):
        sitting.shell.press("down")
    return sitting.press("enter")


def take_the_first_choices(sitting):
    while isinstance(dialog := sitting.workspace.dialogs[-1], Picker | Question):
        if isinstance(dialog, Question):
            sitting.shell.paste(OWN_WORDS)
        sitting.press("enter")


def last_line(room):
    return room.table.log.get(room.table.log.last_id).line


def is_for_fights(command):
    return command.key or command.cost or command.usual_cost or command.kind == "fight" or command.group == FIGHT


def arguments_read(view, form):
    """The command and the arguments that the parser finds in the form's line."""
    play = view.rehearsal(form.draft.character)
    invocation = view.parser(play).parse(Reader(form.context.view.line_of(form.draft))).invocations[0]
    return invocation.command, play.args | dict(invocation.args)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_argument_of_every_fight_command_is_chosen_from_a_list(system, tmp_path):
    with fighting(system, tmp_path) as room:
        sitting, view = Sitting(room, size=(80, 24)), room.table.view(STORYTELLER)
        commands = [command for command in view.commands if is_for_fights(command)]
        assert len(commands) > 15
        faults = []
        for command in commands:
            sitting.press("f3", "enter")
            assert command.name in [choice.label for choice in sitting.workspace.dialogs[-1]._found]
            if command.params or command.mods:
                faults += walk(pick(sitting, command.name), view, command)
        assert faults == []


def walk(sitting, view, command):
    take_the_first_choices(sitting)
    form = form_of(sitting)
    if any(field.required and not field.held for field in form.fields):
        # Such as a power, for someone who has none. The form says so.
        assert "nothing to choose" in sitting.press("enter").workspace.message.text
        return
    least = form.draft
    rows = {field.key: field for field in form.fields}
    for param in command.params:
        form.draft = least
        field = rows.get(f"argument {param.name}")
        if field is None:
            assert param.kind == "choice" and callable(param.choices), (command.name, param.name)
            continue
        assert field.choices or param.kind in ("name", "text"), (command.name, param.name)
        if not field.held:
            take_the_first_choices(open_row(sitting, field.label))
        line = sitting.workspace.view.line_of(form.draft)
        try:
            name, arguments = arguments_read(view, form)
        except Refusal as error:
            yield f"{line}: {error}"
            continue
        is_lost = arguments[param.name] == param.default != form.draft.values[param.name]
        if name != command.name or is_lost:
            yield f"{line}: the {param.name} is lost"


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_attack_is_made_and_the_fight_ended_with_arrows_and_enter(system, tmp_path):
    with fighting(system, tmp_path) as room:
        sitting = pick(Sitting(room, size=(80, 24)).press("enter"), "attack").press("enter")
        assert "% " in sitting.text
        assert ": attack " in last_line(sitting.press("enter").room)
        pick(pick(sitting.press("enter"), "end"), "fight").press("enter")
        assert not sitting.workspace.view.is_fighting


def test_a_rolls_options_are_rows_of_the_form(tmp_path):
    with fighting("v5", tmp_path) as room:
        sitting = pick(Sitting(room, size=(80, 24)).press("enter"), "attack").press("enter")
        pick(open_row(sitting, "Modifier"), "+2")
        open_row(open_row(sitting, "Surge"), "Secret").press("enter")
        assert last_line(room).split()[3:] == ["+2", "surge", "secret"]


def test_a_roll_that_a_rule_forbids_has_its_options_all_the_same(tmp_path):
    with fighting("v5", tmp_path) as room:
        sitting = pick(Sitting(room).press("tab", "enter"), "attack").press("enter")
        pick(open_row(sitting, "Modifier"), "+2").press("up", "enter")
        assert last_line(room).split()[::4] == ["force", "+2"]


def test_a_turn_is_split_among_actions_from_lists(tmp_path):
    with fighting("v20", tmp_path) as room:
        sitting = pick(Sitting(room).press("enter"), "multiple")
        pick(pick(pick(sitting, "attack"), "dodge"), "Done")
        pick(pick(pick(open_row(sitting, "Into"), "1"), "1"), "Done").press("enter")
        assert "declares: attack 1, dodge 1" in sitting.workspace.news.whole_feed.latest().text


@pytest.fixture
def game():
    game = toy_game()
    game.play("fight mara=5 ines=4 rook=3")
    return game


def test_someone_joins_with_a_score(game):
    sitting = pick(pick(pick(Sitting(game).press("enter"), "join"), "Victor"), "Done")
    pick(open_row(sitting, "Victor's score"), "7").press("enter")
    assert last_line(game) == "join victor=7"


def test_another_actor_is_chosen_and_the_rule_is_overruled_knowingly(game):
    sitting = pick(pick(Sitting(game).press("enter"), "attack"), "Ines")
    pick(open_row(sitting, "Who"), "Rook")
    assert "It is not Rook's turn." in sitting.text
    assert "Overrule the rule, and do it" in sitting.text
    assert isinstance(sitting.press("enter").workspace.dialogs[-1], Picker)
    assert last_line(sitting.press("escape", "up", "enter").room) == "force rook: attack ines"


def test_a_player_is_offered_nobody_hidden_and_no_command_of_the_storytellers(game):
    sam = Sitting(game, "sam").press("enter")
    assert "join" not in [choice.label for choice in sam.workspace.dialogs[-1]._found]
    assert "Victor" not in pick(sam, "attack").text


def test_words_where_a_number_belongs_are_refused(game):
    sitting = pick(Sitting(game).press("enter"), "attack").press("enter")
    assert "That needs a number, not “lots”." in open_row(sitting, "Modifier").type("lots").press("enter").text
    assert form_of(sitting).draft.modifier == 0


def test_a_click_on_an_action_opens_its_lists_and_a_colon_goes_on_in_the_line(game):
    assert Sitting(game).click("Attack").press("enter", ":").line == "mara: attack rook "
