import random
from contextlib import suppress

import pytest

from gloaming.engine.dice.reader import Reader
from gloaming.engine.model.errors import Refusal
from gloaming.engine.systems import SYSTEMS
from gloaming.engine.table.parsing import LineParser
from support import Game

ANN = "player = 'sam'\nweapons = [{ name = 'knife' }, { name = 'shotgun' }]\nexperience = { earned = 30 }\n"
OWN = {
    "v5": "powers = [{ name = 'Mesmerize' }, { name = 'Awe' }]\ndisciplines = { dominate = 2, presence = 2 }",
    "v20": "kind = 'vampire'\nblood = 5\ndisciplines = { celerity = 2, presence = 2 }",
}


def table_of(system, *lines):
    seen = "hidden = false"
    game = Game(system, ann=ANN + OWN.get(system, ""), theo="player = 'kit'", bob=seen, ghoul=seen, zoltan="")
    for line in lines:
        game.play(line)
    return game


def pairs(text):
    return [tuple(part.strip() for part in row.split("=>")) for row in text.strip().splitlines()]


def outcome(game, line, seat):
    entry = game.play(line, seat=seat)
    return game.table.state, [(one.roll.pool.total, one.roll.pool.target, one.roll.dice) for one in entry.rolls]


def assert_alike(system, seat, said, exact, *lines):
    assert outcome(table_of(system, *lines), said, seat) == outcome(table_of(system, *lines), exact, seat)


@pytest.mark.parametrize(
    ("said", "exact"),
    pairs("""
    strength brawl => strength + brawl
    /roll str and brawl => strength + brawl
    /r 5 => 5
    make a strength + brawl roll => strength + brawl
    roll 7 dice at difficulty 3. => 7 diff 3
    wits + awareness vs 3 => wits + awareness diff 3
    wits + awareness to spot the ambush => wits + awareness
    make a rouse check => rouse
    rouse the blood => rouse
    roll willpower => willpower
    awe => power awe
    use awe => power awe
    cast mesmerize on the ghoul => power mesmerize on ghoul
    mesmerize bob => power mesmerize on bob
    threaten bob => sway bob intimidate
    persuade bob => sway bob persuade
    frenzy fury => frenzy rage
    take 2 aggravated damage => damage ann 2 aggravated
    set int to 4 => set ann intelligence 4
    strength = 4 => set ann strength 4
    clan tremere => set ann clan Tremere
    add a crowbar => add ann weapon crowbar
    add armor kevlar => add ann armour kevlar vest
    add ugly => add ann flaw ugly
    drop my knife => remove ann knife
    learn daunt => learn ann power daunt
    I am a 10th generation Toreador => set ann generation 10 clan Toreador
    take 1 agg from fire => damage ann 1 aggravated
    I am a Brujah => set ann clan Brujah
    strength 3, dexterity two => set ann strength 3 dexterity 2
    I have brawl 3 and melee 2 => set ann brawl 3 melee 2
    give me two dots of potence => set ann potence 2
    dex + athletics with a blood surge => dex + athletics surge
    wits +2 dice => wits +2
    I punch bob in the face => attack bob with unarmed
    slash bob with the knife using blood surge => attack bob with knife surge
    fire the shotgun at bob => attack bob with shotgun
    shoot bob in the leg => attack bob with shotgun limb
    wits + awareness, needs 2 successes => wits + awareness diff 2
    I grab bob => grapple bob
    I am prone => condition ann prone
    hunger 2 => set ann hunger 2
    I gain 1 hunger => set ann hunger +1
    lose 2 health => damage ann 2
    spend a willpower => spend 1 willpower
    skills: brawl 3, melee 2 => set ann brawl 3 melee 2
    I have 3 strength and 2 dots in brawl => set ann strength 3 brawl 2
    clan Gangrel, 10th generation => set ann clan Gangrel generation 10
    set generation 10th => set ann generation 10
    concept: ex-boxer => set ann concept ex-boxer
    specialty in brawl: grappling => add ann specialty brawl grappling
    add weapon bat +2 => add ann weapon bat damage 2
    add a merit called Haven => add ann advantage haven
    weapon baseball bat +2 => add ann weapon baseball bat damage 2
    wits + awareness for the van => wits + awareness
    I try to charm the clerk with charisma + persuasion => charisma + persuasion
    buy stealth 2 => raise ann stealth to 2
    spend xp on drive => raise ann drive
    stamina + for => stamina + fortitude
    rename Anna => rename ann Anna
    blood surge and attack bob => attack bob surge
    use my shotgun on bob => attack bob with shotgun
    hack at bob's arm => attack bob with knife limb
    dex + stealth to slip past the guard, diff 3 => dex + stealth diff 3
    wits + awareness with a -2 penalty => wits + awareness -2
    """),
)
def test_a_v5_player_says_it_aloud(said, exact):
    assert_alike("v5", "sam", said, exact)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("said", "exact"),
    pairs("""
    ann attacks the ghoul => ann: attack ghoul
    ann shoots at bob => ann: attack bob with shotgun
    ann: I stab bob => ann: attack bob with knife
    ann: hit bob using my shotgun => ann: attack bob with shotgun
    bob takes 2 damage => damage bob 2
    deal 2 damage to bob => damage bob 2
    give 3 xp to ann => award ann 3
    award 3 xp to ann and theo for courage => award ann, theo 3 for courage
    give ann a sword => add ann weapon sword
    remove knife from ann => remove ann knife
    start combat with ann vs bob => fight ann bob
    create a character called Nell Gray => create Nell Gray
    bob picks up a sword => add bob weapon sword
    ann fights the ghoul and bob => fight ann ghoul bob
    add an opponent named Cole, pool 6 => npc Cole 6
    make bob staked => condition bob staked
    add an npc called Rex with 6 dice and a shotgun => npc Rex 6 with shotgun
    end the scene => end scene
    roll 3 for ann => ann: 3
    add weapon sword to bob => add bob weapon sword
    bob is armed with a sword => add bob weapon sword
    ann hits bob for 2 damage => damage bob 2
    create npc Rex => npc Rex 4
    two days pass => pass 2 days
    secret bob: 3 => bob: 3 secret
    roll initiative for ann, bob and ghoul => fight ann bob ghoul
    ann: 3 vs bob's 4 => ann: contest 3 vs bob 4
    begin combat with ann and bob => fight ann bob
    """),
)
def test_a_storyteller_says_it_aloud_in_every_system(system, said, exact):
    assert_alike(system, "", said, exact)


@pytest.mark.parametrize(
    ("system", "said", "exact"),
    [
        ("v20", "wits diff +2", "wits diff 8"),
        ("v20", "spend 1 blood on strength", "boost strength 1"),
        ("v20", "strength + brawl with willpower", "strength + brawl wp"),
        ("v20", "pump strength", "boost strength"),
        ("v20", "drink 2 blood", "feed 2"),
        ("v20", "dread gaze bob", "power dread gaze on bob"),
        ("coterie", "2d6+wits", "+wits"),
        ("coterie", "take 2 harm", "harm ann 2"),
    ],
)
def test_each_rulebooks_own_notation(system, said, exact):
    assert_alike(system, "sam", said, exact)


@pytest.mark.parametrize(("said", "answer"), [("evade", "evade"), ("I dodge", "evade"), ("fight back", "fight back")])
def test_a_prompts_choice_is_typed_bare(said, answer):
    assert_alike("v5", "sam", said, f"answer {answer}", "fight bob=3 ann=2", "bob: attack ann")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("said", "exact"),
    pairs("""
    add theo to the fight => join theo
    theo joins the fight => join theo
    bob leaves the fight => leave bob
    pass => next
    the fight is over => end fight
    """),
)
def test_a_fight_is_run_in_plain_words(system, said, exact):
    assert_alike(system, "", said, exact, "fight ann=3 bob=2 ghoul=1")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_round_can_be_ended_for_all_who_have_yet_to_act(system):
    game = table_of(system, "fight ann=3 bob=2 ghoul=1", "next round")
    assert game.view().play.fight.round == 2


@pytest.mark.parametrize(
    ("said", "defence"),
    [
        ("he doesn't dodge", "passive"),
        ("bob fights back", "fight back"),
        ("he dodges", "evade"),
        ("bob tries to dodge", "evade"),
    ],
)
def test_the_storyteller_says_the_defence_with_the_attack(said, defence):
    assert_alike("v5", "", f"ann hits bob, {said}", f"ann: attack bob {defence}")


def test_one_line_may_ask_for_two_things():
    game = table_of("v5", "give ann an axe and a crowbar")
    assert [weapon["name"] for weapon in game.who("ann").items("weapons")][2:] == ["axe", "crowbar"]
    assert game.view("sam").preview("use awe and punch bob").read_as == "power awe; attack with punch bob"


def test_an_opponent_or_a_character_can_come_with_a_weapon_or_a_clan():
    game = table_of("v5", "npc Cole 5 ghoul with a crowbar", "new character Viktor, a Gangrel vampire")
    assert (game.who("cole").own_kind, game.who("cole").items("weapons")[0]["name"]) == ("ghoul", "crowbar")
    assert game.who("viktor").text("clan") == "Gangrel"
    game.play("create Mara Voss brujah", "create Nell Ventrue")
    assert [game.who(name).text("clan") for name in ("mara voss", "nell ventrue")] == ["Brujah", ""]


def made_by(system, *lines):
    """The sheets that the lines add to the table."""
    before, after = table_of(system).table.state, table_of(system, *lines).table.state
    return [sheet for doc, sheet in after.items() if doc.startswith("characters/") and doc not in before]


@pytest.mark.parametrize("system", ["v5", "v20"])
@pytest.mark.parametrize(
    ("said", "exact"),
    pairs("""
    make a new vampire, Mara Voss, clan Brujah => create Mara Voss, Brujah
    create a Brujah named Mara Voss => create Mara Voss, Brujah
    create Mara Voss (Brujah) => create Mara Voss, Brujah
    create Mara, Brujah, played by lee => create Mara player lee, Brujah
    create Silas, a 10th generation Gangrel vampire => create Silas, Gangrel; set silas generation 10
    create Ada with strength 3 and a knife => create Ada; set ada strength 3; add ada weapon knife
    create Rex, a Sabbat vampire => create Rex; set rex concept Sabbat
    npc Vex 7 vampire with a sword and potence 2 => npc Vex 7 vampire with sword; set vex potence 2
    npc Silas vampire 6 clan Nosferatu => npc Silas 6 vampire; set silas clan Nosferatu
    npc 2 guards pool 5 with knives => npc Guard1 5 with knife; npc Guard2 5 with knife
    npc Sabbat thug vampire 6 with an axe => npc "Sabbat thug" 6 vampire with axe
    npc Dragan vampire Gangrel 6 => npc Dragan 6 vampire; set dragan clan Gangrel
    npc Ghoul Thug 5 ghoul with a knife => npc "Ghoul Thug" 5 ghoul with knife
    add enemy Rex 6 => npc Rex 6
    add two thugs => spawn 2 thug
    """),
)
def test_a_newcomer_is_described_in_one_line(system, said, exact):
    assert made_by(system, said) == made_by(system, *exact.split("; "))


@pytest.mark.parametrize(
    "name", ["Man with No Name", "Mara de la Cruz", "Jack of the clan", "A Stranger", "enemy agent", "new guy"]
)
def test_a_name_that_describes_nothing_stays_whole(name):
    assert [sheet["name"] for sheet in made_by("v5", f"create {name}")] == [name.title() if name.islower() else name]


def test_a_described_newcomer_is_one_entry_and_one_undo():
    assert made_by("v5", "npc 2 guards pool 5 with knives", "undo") == []


def test_a_list_of_powers_is_not_one_powers_name():
    ann = table_of("v5", "ann: add power Prowess, Daunt and Lethal Body").who("ann")
    assert [power["name"] for power in ann.items("powers")][2:] == ["Prowess", "Daunt", "Lethal Body"]


def test_a_power_that_no_table_has_is_said_to_be_narrated():
    game = table_of("v5")
    assert "no table" in game.table.run(game.seat("sam"), "add power Moonwalk").replies[0]


@pytest.mark.parametrize(
    ("said", "exact"),
    pairs("""
    ann attacks => ann: attack bob
    ann stabs him => ann: attack bob with knife
    attack again => attack bob
    bob's turn => next
    end ann's turn => next
    round 2 => end round
    ann dives for cover => cover
    """),
)
def test_a_duel_needs_few_words(said, exact):
    assert_alike("v5", "", said, exact, "fight ann=3 bob=2")


def test_speaking_before_the_turn_has_passed_offers_to_pass_it():
    game = table_of("v5", "fight ann=3 bob=2 ghoul=1")
    with pytest.raises(Refusal) as refused:
        game.play("bob attacks ghoul")
    assert game.roll(refused.value.suggestion).pool.who_id == "bob"


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_round_that_nobody_fought_is_not_counted(system):
    game = table_of(system, "fight ann=3 bob=2 ghoul=1", "end round")
    assert "after 1 round" in game.play("end fight").text
    game.play("undo", "next")
    assert "after 2 rounds" in game.play("end fight").text


def test_naming_whoever_has_the_turn_changes_nothing():
    game = table_of("v5", "fight ann=3 bob=2")
    assert game.play("ann's turn") is None


def test_a_prompts_choice_that_is_also_a_command_is_for_whoever_is_asked():
    game = table_of("v5", "fight ann=3 bob=2", "attack bob passive got 4 messy", "next", "stain")
    assert [game.who(name).rating("stains") for name in ("ann", "bob")] == [1, 0]
    assert game.view().prompts == []


def test_a_vampire_who_heals_pays_in_blood():
    game = table_of("v20", "damage ann 2 lethal", "ann heals 1")
    assert game.who("ann").track().filled == 1
    assert game.who("ann").rating("blood") == 4


def test_a_roll_with_a_purpose_is_that_deed_if_the_pool_is_the_same():
    assert_alike("v20", "", "ann rolls self-control diff 6 to resist frenzy", "ann: frenzy diff 6")


def test_an_opponent_can_shoot_what_was_just_drawn():
    game = table_of("v5", "fight bob=3 ghoul=2")
    assert game.roll("bob draws a pistol and shoots the ghoul").pool.at == "ghoul"


@pytest.mark.parametrize("system", ["v5", "v20"])
def test_dropping_a_weapon_does_not_swallow_the_surrender(system):
    game = table_of(system, "fight ann=3 bob=2 ghoul=1", "ann drops the shotgun and surrenders")
    assert [weapon["name"] for weapon in game.who("ann").sheet["weapons"]] == ["knife"]
    assert "ann" not in game.view().play.fight.order


@pytest.mark.parametrize("system", ["v5", "nwod", "sundown"])
def test_a_specialty_is_never_taken_for_colour(system):
    game = table_of(system, "set ann stealth 2", "add ann specialty stealth fog")
    with suppress(Refusal):
        assert game.play("ann: stealth in fog").note == ""


def test_names_joined_by_and_both_act():
    assert_alike("v5", "", "ann and theo: 3", "ann, theo: 3")


def test_everyone_is_asked_in_a_rulebooks_own_notation():
    assert_alike("coterie", "", "everyone: 2d6+wits", "everyone: +wits")


def test_a_number_of_wounds_is_not_taken_for_a_price_in_blood():
    game = table_of("nwod", "set ann kind vampire", "damage ann 4 bashing")
    assert "mend" in game.refusal("ann heals 2 bashing")


def test_a_power_is_learned_at_a_cost_without_its_kind():
    assert_alike("v5", "", "ann: learn daunt cost 1", "learn ann power daunt cost 1")


@pytest.mark.parametrize("system", ["v5", "v20"])
def test_for_is_not_short_for_fortitude(system):
    said, exact = "ask ann for wits + stamina", "ask ann wits + stamina"
    assert_alike(system, "", said, exact, "set ann fortitude 3")


def test_an_action_said_before_its_turn_is_its_declaration():
    assert_alike("v20", "", "bob punches ann", "bob: declare attack with punch ann", "fight ann=9 bob=2")


def test_skipping_the_declarations_costs_nobody_a_turn():
    game = table_of("v20", "fight ann=9 bob=2", "skip declarations")
    assert game.refusal("skip")
    assert game.view().play.fight.current == "ann"


@pytest.mark.parametrize("line", ["npc Ghoul Thug 5 ghoul with shotgun", "npc Vampire Lord 7 with sword"])
def test_an_exact_opponent_is_not_reworded(line):
    assert table_of("v20").view().preview(line).read_as == ""


def test_firing_is_an_attack_and_no_roll_of_firearms():
    game = table_of("v20", "fight ann=9 bob=2")
    assert game.roll("ann fires").pool.at == "bob"


def test_two_deeds_said_before_their_turn_are_one_declaration():
    game = table_of("v20", "fight bob=9 ann=2")
    assert game.play("ann moves in and punches bob").rolls == []
    assert "ann" not in game.view().fight.declaring


def test_no_defence_but_a_soak_is_an_answer():
    assert_alike("v20", "", "no defence, she soaks", "answer none", "fight bob=3 ann=2", "bob: attack ann")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("create Ada with strength 99 and a knife", "99"),
        ("ann has strength 99, a sword and a crowbar", "99"),
    ],
)
def test_a_refused_part_refuses_the_whole_line_for_its_own_cause(line, cause):
    assert cause in table_of("v5").refusal(line)


def test_him_is_the_latest_foe_and_is_never_guessed():
    game = table_of("v5", "fight ann=3 bob=2 ghoul=1")
    assert "him" in game.refusal("ann hits him")
    game.play("attack ghoul passive", "end round")
    assert game.roll("ann hits him").pool.at == "ghoul"


def test_a_move_does_not_swallow_the_attack_after_it():
    game = table_of("v5", "fight ann=3 bob=2")
    assert game.roll("ann moves in and attacks bob").pool.at == "bob"


@pytest.mark.parametrize(
    ("said", "note"),
    [
        ("ann attacks bob carefully", "carefully"),
        ("ann punches bob in the face", "in the face"),
        ("ann tries to sneak: dex + stealth", "tries to sneak"),
    ],
)
def test_words_of_colour_are_kept_as_the_note(said, note):
    assert table_of("v5").play(said).note == note


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("means", ["with zither", "with the zither", "with her old zither", "using a zither"])
def test_an_unknown_weapon_is_never_taken_for_colour(system, means):
    assert table_of(system).refusal(f"ann attacks bob {means}")


def test_a_roll_to_dodge_is_the_answer_only_if_that_rolls_those_traits():
    game = table_of("v5", "fight bob=3 ann=2", "bob: attack ann")
    game.play("ann rolls wits + occult to dodge")
    assert len(game.view().prompts) == 1
    game.play("ann rolls dex + athletics to dodge")
    assert game.view().prompts == []


def test_everyone_fights_only_where_no_player_could_learn_of_a_hidden_opponent():
    alone = Game("v5", ann="", bob="")
    alone.play("everyone rolls initiative")
    assert sorted(alone.view().play.fight.order) == ["ann", "bob"]
    assert table_of("v5").refusal("everybody rolls initiative")


def test_a_clan_is_refused_for_a_kind_that_has_none():
    assert "has no Clan" in table_of("v5").refusal("create Cy mortal, Brujah")


def test_a_kind_after_an_opponents_name_is_its_kind():
    game = table_of("v20", "npc Sabbat vampire 6", "npc Old Vampire 4")
    assert [game.who(name).own_kind for name in ("sabbat", "old vampire")] == ["vampire", "mortal"]


def test_a_roll_that_looks_like_an_edit_says_so():
    game = table_of("v5", "set ann athletics 2")
    replies = [game.table.run(game.seat("sam"), line).replies for line in ("brawl 3", "athletics 3")]
    assert replies == [("That was a roll. To change the sheet, type: set brawl 3",), ()]


def test_dodge_stays_the_command_where_that_works():
    game = table_of("v20", "fight bob=3 ann=2", "bob: attack ann")
    assert [game.view().preview(line).read_as for line in ("ann: dodge", "dodge")] == ["", "answer dodge"]


def test_a_condition_is_worded_by_this_tables_house_rules():
    game = table_of("v5")
    assert "rule" not in game.play("ann: cover").text


def test_one_set_takes_several_fields_but_free_text_stays_whole():
    game = table_of("v5", "set ann strength 4, dex to 3 and clan brujah generation 12 ambition to lift, strength 5")
    ann = game.who("ann")
    assert [ann.rating(key) for key in ("strength", "dexterity", "generation")] == [4, 3, 12]
    assert (ann.text("clan"), ann.text("ambition")) == ("Brujah", "to lift, strength 5")
    assert "whole number" in game.refusal("set ann strength 3 dexterity")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Niamh O'Rourke", "o'rourke"),
        ("Niamh O'Rourke", "orourke"),
        ("Ada Saint-Just", "saint-just"),
        ("Søren", "soren"),
    ],
)
def test_a_name_is_typed_as_a_keyboard_allows(name, typed):
    game = table_of("v5", f"create {name} mortal", f"damage {typed} 1")
    assert game.who(name).track().filled == 1


@pytest.mark.parametrize(
    "line",
    [
        "damage bob from ann",
        "damage 2 from bob",
        "heal ann with bob",
        "ann: attack with bob",
        "ann: use willpower",
        "ann: take 3",
        "ann: attack bob xyzzy",
        "ann: attack bob with xyzzy",
        "ann: attack bob to the surg",
        "ann: attack bob and the ghoul",
        "ann: attack bob before the ghoul",
        "ann: wits + awareness at disadvantage",
        "ann: feed on bbo",
        "will: wits",
        "give ann 2 crowbars",
        "ann: spend 1 willpower to shine",
        "ann cuts a deal with bob",
        "ann: power prowess",
        "ann: power moonwalk",
        "ann: weapon xyzzy",
        "create Ada, Brujha",
        "create Ada, a Brujah with strenght 3",
        "npc Rex 5 with a swrod and a knife",
        "spawn 2 thgus",
        "ann: brawl with willpower",
        "ann: I am so tired",
        "ann: concept is a hard thing",
        "bob is sleeping",
        "condition bbo prone",
        "bob: shoot ann",
        "ann attacks bob and ghoul aims",
    ],
)
def test_a_line_that_could_mean_something_else_is_refused(line):
    assert table_of("v5", "damage ann, bob 1").refusal(line)


def test_fleeing_from_someone_is_never_their_line():
    game = table_of("v5", "fight ann=3 bob=2 ghoul=1")
    assert game.view().preview("flee from bob").read_as == "flee # from bob"


@pytest.mark.parametrize(
    ("line", "suggestion"),
    pairs("""
    strenght + brawl diff 3 => strength + brawl diff 3
    str+brawk => str+brawl
    atack bbo => attack bob
    mesmerise bob => mesmerize bob
    raise strength to 5 => give strength to 5
    Who goes there? => say Who goes there?
    I look around the room => say I look around the room
    attack zoltam =>
    xyzzy =>
    """),
)
def test_a_refusal_offers_the_nearest_line_that_would_work(line, suggestion):
    game = table_of("v5")
    with pytest.raises(Refusal) as refused:
        game.play(line, seat="sam")
    assert refused.value.suggestion == suggestion
    assert not suggestion or game.play(suggestion, seat="sam")


def test_a_natural_line_previews_and_completes():
    view = table_of("v5").view("sam")
    assert view.preview("shoot bob").pool == view.preview("attack bob with shotgun").pool is not None
    assert (0, "mesmerize") in view.preview("mesm").completions
    assert (10, "ghoul") in view.preview("mesmerize gh").completions


def test_a_saved_roll_keeps_its_meaning_beside_a_power_and_is_saved_exactly():
    game = table_of("v5", "ann: save awe 8", "ann: save lift strength and athletics")
    assert game.roll("ann: awe").pool.total == 8
    assert game.who("ann").item("rolls", "lift")["line"] == "strength + athletics"


@pytest.mark.parametrize("asked", ["ask ann to rouse", "ask ann for a rouse check", "have ann rouse"])
def test_any_command_can_be_called_for(asked):
    game = table_of("v5", asked)
    game.play("answer dice 1", seat="sam")
    assert game.who("ann").rating("hunger") == 2
    assert "nothing that Ann could be asked" in game.refusal("ask ann to undo")


@pytest.mark.parametrize(
    ("topic", "fact"), [("prowess", "Potence"), ("prone", "Ends on"), ("shotgun", "Damage"), ("att", "attack TARGET")]
)
def test_help_explains_a_rule_or_a_command(topic, fact):
    game = table_of("v5")
    assert fact in game.table.run(game.seat("sam"), f"help {topic}").replies[0]


@pytest.mark.parametrize("system", SYSTEMS)
def test_jumbled_words_keep_an_exact_lines_meaning_and_tell_a_player_no_secret(system):
    game, chance = table_of(system), random.Random(18)
    words = "I the to with from on and attack shoot take give use roll damage 2 ann bob ghoul knife wits prone zolt ask"
    view, sam = game.view("sam"), game.seat("sam")
    for _ in range(250):
        line = " ".join(chance.choices(words.split(), k=chance.randint(1, 5)))
        preview = view.preview(line)
        assert "zoltan" not in repr(preview._replace(pool=None)).lower()
        try:
            LineParser(game.table.catalogue, game.table.draft(sam)).parse(Reader(line))
        except Refusal:
            assert "zoltan" not in game.table._nearest_line(sam, line, "")
        else:
            assert preview.read_as == "", line
