"""The header, the roll line with what it would do, and the footer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.model.text import counted
from gloaming.tui.actions import AT_TABLE
from gloaming.tui.widgets.editor import CLICK
from gloaming.tui.widgets.gauges import chance_role, progress
from gloaming.tui.widgets.text import (
    NARROW,
    SPACE,
    Line,
    Span,
    at_most,
    clip,
    filled,
    fit,
    flow,
    indented,
    joined,
    key_hint,
    paragraph,
    spread,
    styled,
    width_of,
    without_middle,
    wrap,
)

if TYPE_CHECKING:
    from gloaming.tui.workspace import Workspace

# So that nothing moves while one types. Only a long explanation takes more.
UNDER_LINE = 2
_APART = Span("  ")
_ERROR_ROLES = {"": "", "incomplete": "dim", "rule": "mixed", "wrong": "bad"}


def header(workspace: Workspace, width: int) -> Line:
    if workspace.view.rules.rolls_only:
        return []
    view, tabs = workspace.view, list[Span]()
    for key in AT_TABLE:
        shown, click = workspace.keymap.shown(key), f"action:{key}"
        if key == workspace.screen.key:
            tabs.append(Span(f" {shown} {key.title()} ", "accent bold reverse", click))
        elif width < NARROW:
            tabs.append(Span(f" {shown or key.title()} ", "key bold", click))
        else:
            tabs += [SPACE, *key_hint(shown, key.title(), click), SPACE]
    seats = len(workspace.connection.present)
    right = [*([Span(counted(seats, "seat") + "  ", "good")] if seats > 1 and width >= NARROW else []), *tabs]
    room = width - width_of(right) - 2
    parts = [[Span(view.title or "Gloaming", "accent bold")], [Span(f"Session {view.session}", "dim")]]
    parts += [[Span(view.scene)]] if view.scene else []
    if width_of(joined(parts)) > room and view.scene:
        del parts[1]
    if width_of(joined([*parts, [Span(view.clock)]])) <= room and view.clock:
        parts.append([Span(view.clock, "dim")])
    return styled(spread([SPACE, *joined(parts)], right, width), "surface")


def roll_line(workspace: Workspace, width: int) -> Line:
    """The chip at its left says which mode is on."""
    name = clip([Span(workspace.screen.speaker, "bold")], 16)
    if workspace.is_line_open:
        lead = [Span(" LINE ", "accent bold reverse", "action:line"), SPACE, *name, Span(" ❯ ", "accent bold")]
        room = width - width_of(lead) - 1
        text = workspace.aim.draw(room) if workspace.aim else workspace.line.draw_with_completions(room)
        if workspace.dialogs or workspace.aim:
            text = [Span(span.text, span.role, "action:line") for span in fit(text, room)]
        return styled(fit([*styled(lead, "", "action:line"), *text], width), "surface", CLICK)
    lead = [Span(" KEYS ", "key bold reverse"), SPACE, *styled(name, "dim"), Span(" ❯ ", "dim")]
    idle = "" if workspace.dialogs else f"press {workspace.keymap.shown('line')} to type a line"
    room, click = width - width_of(lead) - 1, "action:line" if workspace.dialogs else CLICK
    text = workspace.line.draw(room, ghost=idle, active=False)
    return fit([*styled(lead, "", "action:line"), *styled(fit(text, room), "", click)], width)


def _under(lines: list[Line], width: int) -> list[Line]:
    return filled(indented(lines, 3), width, max(UNDER_LINE, len(lines)))


def advice(workspace: Workspace, width: int) -> list[Line]:
    """Under a dialog, a narrow screen has here the keys that its footer has no room for."""
    if workspace.dialogs:
        return _under(other_hints(workspace, width)[:UNDER_LINE], width)
    return _under(workspace.screen.advice(width - 4)[:UNDER_LINE], width)


def other_hints(workspace: Workspace, width: int) -> list[Line]:
    return flow(_footer_parts(workspace, width)[2], width - 4, _APART) if width < NARROW else []


def _suggested(workspace: Workspace, width: int) -> list[Line]:
    if not workspace.suggestion:
        return []
    line = [
        Span("Press ", "dim"),
        *key_hint("Tab", "to change your line to: " if workspace.line.text else "to try: "),
        Span(workspace.suggestion, "bold"),
    ]
    return [styled(row, "", "tab") for row in at_most(wrap(line, width, 4), 2, width)]


def feedback(workspace: Workspace, width: int) -> list[Line]:
    """What the typed line would do, or what became of the last key. Empty if there is neither."""
    inner = width - 4
    force = key_hint(workspace.keymap.shown("force"), "overrules it", "action:force")
    if workspace.message:
        lines = paragraph(workspace.message.text, inner, workspace.message.role)
        lines = [
            *at_most(lines, 4, inner),
            *_suggested(workspace, inner),
            *([force] if workspace.refused_by_rule else []),
        ]
    elif workspace.line.text.strip() and not workspace.dialogs:
        preview, last = workspace.preview, list[Line]()
        if word := workspace.app_word:
            return _under(paragraph(word.about, inner), width)
        if preview.chances:
            chance, _, rest = preview.chances.partition(" · ")
            role = chance_role(preview.win)
            meter = progress(round(preview.win * 10), 10, role=role)
            last = [[*meter, Span(f" {chance}", f"{role} bold"), Span(f" · {rest}" if rest else "", "dim")]]
            if width < NARROW:
                last = wrap([Span(chance, f"{role} bold"), last[0][-1]], inner)
        elif preview.error == "rule" and workspace.seat.is_storyteller:
            last = [force]
        text = paragraph(preview.text, inner, _ERROR_ROLES[preview.error])
        # A pool's sum and its difficulty come last, and matter more than its middle terms.
        shorten = without_middle if preview.pool else at_most
        lines = [*shorten(text, 2 if last else 3, inner), *last, *workspace.offer_taker.lines(preview.offers, inner)]
        if preview.read_as:
            lines.append(clip([Span("Read as ", "faint"), Span(preview.read_as, "dim italic")], inner))
    else:
        return []
    return _under(lines, width)


def _footer_parts(workspace: Workspace, width: int) -> tuple[Line, Line, list[Line]]:
    """Its left and its right, and the hints that do not fit."""
    keymap = workspace.keymap
    if workspace.dialogs:
        hints = [key_hint(*hint) for hint in workspace.dialogs[-1].hints]
        if workspace.dialogs[-1].awaits_moving_in:
            hints.insert(0, key_hint("Tab", "first, then:", "tab"))
        last = [key_hint("Esc", workspace.dialogs[-1].escape_label, "action:escape")]
    else:
        hints = workspace.aim.hints() if workspace.aim else workspace.screen.hints()
        last = keymap.hints("help", *(("palette", "quit") if width >= NARROW else ()), typing=workspace.typing)
    right = [*joined(last, _APART), SPACE]
    left, unseen = [SPACE], []
    for hint in hints:
        if width_of(left) + width_of(hint) + width_of(right) + 2 <= width:
            left += [*hint, _APART]
        else:
            unseen.append(hint)
    return left, right, unseen


def footer(workspace: Workspace, width: int) -> Line:
    left, right, _ = _footer_parts(workspace, width)
    return styled(fit([*fit(left, max(0, width - width_of(right))), *right], width), "surface")
