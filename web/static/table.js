// What the table shares: handouts, clocks, the group's sheet, the cast and the seats.

import { play } from "./asking.js";
import { clocksCard, glance } from "./cast.js";
import { h } from "./dom.js";
import { handoutCard } from "./handouts.js";
import { keep, kept } from "./kept.js";
import { openLine } from "./line.js";
import { markName } from "./log.js";
import { steps } from "./sheet.js";
import { commandOf, go, part, section, state, update } from "./store.js";
import { openCommand } from "./tray.js";
import { button, card, chip, gauge, icon, joined, small } from "./widgets.js";

const sharedWithMe = () => [
  ...section("notes").flatMap((note) => (note.mine ? [] : note.id)),
  ...section("handouts").map((one) => one.name),
];

export function unreadNotes() {
  const seen = kept(markName("notes")) ?? [];
  return sharedWithMe().filter((one) => !seen.includes(one));
}

function notesCard() {
  const notes = section("notes");
  if (!document.hidden && unreadNotes().length) keep(markName("notes"), sharedWithMe());
  /** @type {(label: string, command: string, note: number) => View} */
  const act = (label, command, note) => button(label, () => play({ command, values: { note } }), { class: "chip" });
  const items = notes.map((note) =>
    h(
      "article.entry",
      { key: note.id },
      small(joined(note.subject, note.author, note.standing)),
      h("p.handout", null, note.text),
      note.mine && [!note.shared && act("Share", "share", note.id), " ", act("Erase", "erase", note.id)],
    ),
  );
  const add = commandOf("note") && button("Write a note", () => openCommand("note"), { class: "chip" });
  return card("Notes", items[0] ? items.reverse() : h("p", null, small("There are none yet.")), add);
}

/** @param {GroupRow} row */
function groupRow({ label, text, dots, most, rate, remove }) {
  const body = [
    h("span.label", null, label),
    most > 0 && gauge({ style: "dots", value: dots, length: most }),
    small(text),
  ];
  const edits = state.isEditing && [
    rate && most > 0 && steps(label, dots ? rate + (dots - 1) : "", dots < most ? rate + (dots + 1) : ""),
    rate && !most && icon("✎", `Change ${label}`, () => openLine(label, rate, text)),
    remove && !most && icon("×", `Remove ${label}`, () => play({ line: remove })),
  ];
  return (edits || dots > 0 || (text && !most)) && h("div.line", { key: label }, h("div.row", null, body), edits);
}

/** @param {Group} group */
function groupCard({ title, parts }) {
  const { isEditing } = state;
  const views = parts.map(({ title, rows, add, asks, offers }) => {
    const ask = () => openLine(title, add, "", offers, asks);
    const lines = [...rows.map(groupRow), isEditing && add && button(`Add to ${title}`, ask, { class: "chip" })];
    return lines.some(Boolean) && [h("h3", null, title), lines];
  });
  const edit = section("seat").role === "player" && chip("Edit", !!isEditing, () => update({ isEditing: !isEditing }));
  return (edit || views.some(Boolean)) && card(title, views, h("p", null, edit));
}

export function calledCards() {
  return section("requests").map(({ text, results }) =>
    card(
      text,
      Object.entries(results).map(([name, result]) => h("p", null, `${name} `, small(result || "yet to roll"))),
    ),
  );
}

export function tablePage() {
  const { title, session, scene, clock, conditions } = section("table");
  const group = section("group");
  const cast = section("cast").map((key) => {
    const who = part("character", key);
    function open() {
      update({ viewed: key });
      go("other");
    }
    return who && !who.retired && button(glance(who, who.player), open, { key, class: "row" });
  });
  const seats = section("seats").map(({ name, part, here }) =>
    h("p", null, `${name} `, small(here ? "here" : "away", here ? "good" : ""), " ", small(part)),
  );
  return h(
    "div.blocks",
    null,
    card(
      title,
      h("p", null, joined(`Session ${session}`, scene, clock)),
      conditions.map((held) => h("p.mixed", null, held.title, " ", small(joined(held.modifies, held.about)))),
    ),
    section("handouts").map(handoutCard),
    notesCard(),
    clocksCard(),
    calledCards(),
    group && groupCard(group),
    card("Cast", cast),
    card("Seats", seats),
  );
}
