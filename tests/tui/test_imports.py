"""How the app's modules depend on one another."""

from support.imports import import_graph


def test_no_screen_or_widget_knows_the_whole_workspace():
    parts = ("gloaming.tui.screens", "gloaming.tui.widgets")
    knowing = [name for name, imported in import_graph().items() if "gloaming.tui.workspace" in imported]
    assert [name for name in knowing if name.startswith(parts)] == []
