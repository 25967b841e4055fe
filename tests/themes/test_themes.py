import pytest

from gloaming.engine.model.errors import Refusal
from gloaming.themes import GROUNDS, INKS, load_theme, theme_files


def contrast(*colours):
    """The WCAG ratio."""

    def luminance(colour):
        parts = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
        red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_there_are_five_and_each_has_every_colour():
    assert list(theme_files()) == ["gloaming", "contrast", "moonlight", "parchment", "terminal"]
    for key in theme_files():
        assert set(load_theme(key).colours) == {*GROUNDS, *INKS}


@pytest.mark.parametrize(("key", "least"), [("gloaming", 4.5), ("moonlight", 4.5), ("parchment", 4.5), ("contrast", 7)])
def test_text_of_every_ink_is_readable(key, least):
    colours = load_theme(key).colours
    for ink in set(INKS) - {"faint"}:
        assert contrast(colours[ink], colours["background"]) >= least, ink
        assert contrast(colours[ink], colours["selection"]) >= 3, ink


def test_a_users_theme_takes_what_it_leaves_out_from_its_base(tmp_path):
    (tmp_path / "mine.toml").write_text('base = "parchment"\n[colours]\naccent = "#004400"')
    assert load_theme("mine", tmp_path).colours == {**load_theme("parchment").colours, "accent": "#004400"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[colours", "line 1|end of document"),
        ('[colours]\naccent = "reddish"', "accent must be like"),
        ("[colours]\naccent = [1]", "accent must be like"),
        ('[colours]\naccnt = "red"', "no colour “accnt”"),
        ("colours = 3", "must be a table"),
        ('base = "../mine"', "base must be"),
    ],
)
def test_a_broken_theme_is_refused_with_its_file_and_cause(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(Refusal, match=f"themes/mine.toml: .*({cause})"):
        load_theme("mine", tmp_path)


def test_a_themes_name_is_never_a_path(tmp_path):
    with pytest.raises(Refusal, match="There is no theme"):
        load_theme("../pyproject", tmp_path)
