// A character's sheet, and the panel for one of its rows.

import { finish, latest, play, step } from "./asking.js";
import { h, memo } from "./dom.js";
import { openHandout } from "./handouts.js";
import { openLine } from "./line.js";
import { commandOf, go, me, part, sheetRows, state, update } from "./store.js";
import { openCommand, openTray, pickTrait, target, wordInPool } from "./tray.js";
import { button, card, chip, chips, gauge, icon, joined, panel, small, titled } from "./widgets.js";

const MARKING = ["Heal", "Mark"];

/** @type {(name: string, less: string, more: string, words?: string[]) => Child} Both are whole lines, or empty. */
export const steps = (name, less, more, [down, up] = ["Less", "More"]) => [
  icon("−", `${down} ${name}`, () => step(less), !less),
  icon("+", `${up} ${name}`, () => step(more), !more),
];

/** @param {Row} row */
function use({ name, use, is_on, needs_target, text }) {
  if (is_on) return play({ line: use });
  const values = { power: name, targets: needs_target && target() ? [target()] : undefined };
  openCommand("power", values, { title: name, about: text, shows: needs_target ? "targets" : "", hides: "power" });
}

/** @param {Row} row */
const rollSaved = (row) => openTray(titled(row.name), { line: row.roll });

/** @param {Row} row */
const useButton = (row) =>
  row.use &&
  button(row.is_on ? "End" : "Use", () => use(row), {
    class: "chip",
    "aria-label": `${row.is_on ? "End" : "Use"} ${row.label}`,
  });

/** @param {Row} row */
function rowBody(row) {
  const text = joined(row.gauge?.note, row.text);
  return [h("span.label", null, row.label), row.gauge && gauge(row.gauge), small(text)];
}

/** @param {Row} row What changes from scene to scene is marked in place. */
const isInPlay = (row) => part("character")?.gauges.some((one) => one.key === row.key) || row.gauge?.style === "boxes";

/** @type {(row: Row, at: number, rows: Row[]) => View} */
function rowView(row, _, rows) {
  const isTrait = row.trait && !state.isEditing;
  const isSaved = row.roll && !state.isEditing;
  const isWhole =
    rows.some(isInPlay) || row.use || row.does || !row.gauge || (row.gauge.style === "dots" && row.gauge.length > 8);
  function tap() {
    if (isTrait) pickTrait(row);
    else if (isSaved) rollSaved(row);
    else if (row.page) openHandout(row.page);
    else update({ panel: { kind: "row", key: row.key } });
  }
  const props = { class: "row", "aria-pressed": isTrait ? !!wordInPool(row) : undefined };
  return h(
    "div.line",
    { key: row.key, class: isWhole ? "whole" : "cell" },
    button(rowBody(row), tap, props),
    useButton(row),
    isInPlay(row) && steps(row.label, row.less, row.more, row.markings[0] && MARKING),
  );
}

/** @param {Block} block */
function blockView({ title, rows, add }) {
  const isEditing = state.isEditing;
  const shown = rows.filter((row) => isEditing || row.gauge || row.text || row.remove || row.use || row.page);
  const adder = isEditing && add && button(`Add to ${title}`, () => openLine(title, add), { class: "chip" });
  return (shown.length > 0 || adder) && card(title, h("div.rows", null, shown.map(rowView)), adder);
}

/** @param {Block} block */
const keptBlock = (block) => memo(block, [state.isEditing, block.rows.map(wordInPool)], () => blockView(block));

export function sheetPage() {
  const sheet = part("sheet");
  if (!sheet) {
    const create = () =>
      openCommand("create", {}, { title: "A new character", about: "", after: () => go("creation") });
    const text = "This seat has no character yet. The Storyteller can hand you one, or you can make your own.";
    return card("Welcome", h("p", null, text), chips(button("Make a character", create, { class: "primary" })));
  }
  const rolling = commandOf("roll")?.group;
  const checks = part("actions")?.filter((action) => action.group === rolling && !action.needs_more) ?? [];
  const plain = { class: "chip" };
  return [
    chips(
      checks.map(({ name }) => button(titled(name), () => openCommand(name), plain)),
      sheetRows().map((row) => row.roll && button(titled(row.name), () => rollSaved(row), plain)),
      button("Dice", () => openCommand("roll", { pool: [1] }, { about: "", hides: "pool" }), plain),
      chip("Edit", !!state.isEditing, () => update({ isEditing: !state.isEditing, panel: undefined })),
    ),
    small(state.isEditing ? "Tap a row to change it." : "Tap traits to roll them."),
    sheet.bands.map((band) => h("div.band", null, band.map(keptBlock))),
    small(sheet.headline),
  ];
}

/** @param {Row} row A field's own text is edited alone, and anything else as its whole line. */
function edit({ label, edit, details, text, is_item, roll, gauge }) {
  const own = gauge ? "" : (details || text).replaceAll("\n", "\\n");
  if (is_item || roll || !edit.endsWith(own)) openLine(label, "", edit);
  else openLine(label, edit.slice(0, edit.length - own.length), own);
}

/** @param {string} key */
export function rowPanel(key) {
  const row = sheetRows().find((one) => one.key === key);
  if (!row) return null;
  const marks = row.markings.map(({ type, less, more }) =>
    h("div.line", null, h("span.label", null, titled(type)), steps(type, less, more, MARKING)),
  );
  const body = [
    h(
      "div.line",
      null,
      row.gauge && gauge(row.gauge),
      !marks.length && row.more && steps(row.label, row.less, row.more),
    ),
    h("p.about", null, joined(row.gauge?.note, row.text)),
    marks,
  ];
  const foot = chips(
    useButton(row),
    row.edit && !marks.length && button("Change", () => edit(row)),
    row.remove && button("Remove", () => finish({ line: row.remove })),
  );
  return panel(row.label, body, foot);
}

/** Anyone's sheet, as far as this seat may read it. */
export function otherSheetPage() {
  const answer = latest("sheet", { character: state.viewed ?? me() }, state.viewed);
  if (!answer?.ok) return small(answer?.text);
  /** @param {Row} row */
  const line = (row) => (row.gauge || row.text || row.is_item) && h("div.row", null, rowBody(row));
  const blocks = answer.sheet.bands.flat().filter((block) => block.rows.some(line));
  return [
    h("h2", null, part("character", answer.sheet.who)?.name),
    small(answer.sheet.headline),
    h(
      "div.blocks",
      null,
      blocks.map(({ title, rows }) => card(title, rows.map(line))),
    ),
  ];
}
