// A log entry: its rolls, its speech and its sentences.

import { h } from "./dom.js";
import { joined, small } from "./widgets.js";

/** @param {Die} die */
export const dieName = ({ face, mark, special, shown }) =>
  [special && "special", shown || `${face}`, mark !== "plain" && mark].filter(Boolean).join(" ");

/** @param {Die} die */
export const dieFace = (die) =>
  h("span.die", { class: `${die.mark}${die.special ? " special" : ""}` }, die.shown || `${die.face}`);

/** @param {Die[]} dice */
const diceRow = (dice) => h("div.dice", { role: "img", "aria-label": dice.map(dieName).join(", ") }, dice.map(dieFace));

/** @type {(roll: Line, dice?: Child) => View} */
export const rollView = (roll, dice) =>
  h(
    "div.roll",
    null,
    h("p", null, h("b", null, roll.name), roll.name && roll.label && " · ", roll.label),
    dice || diceRow(roll.dice),
    h("p.verdict", { class: roll.tone }, joined(roll.verdict, roll.score)),
    small(joined(...roll.remarks, roll.explanation, roll.entered && "real dice")),
  );

/** @param {Line} line */
export function lineView(line) {
  if (line.type === "roll") return rollView(line);
  if (line.type !== "speech") return h("p", { class: line.tone }, line.text);
  const speaker = h("b", null, line.speaker, line.to && ` whispers to ${line.to}`);
  return h("p.speech", { class: line.to && "secret" }, speaker, line.said);
}

/** @param {Entry} entry */
export const entryText = (entry) =>
  entry.lines.map((line) => line.text ?? joined(line.name, line.label, line.verdict, line.score)).join(". ");

/** @param {Entry} entry */
function standingOf({ struck, amended, secret }) {
  if (struck) return "struck";
  return amended ? "amended" : secret && "hushed";
}

/** @type {(entry: Entry, lines?: Child) => View} */
export function entryView(entry, lines = entry.lines.map(lineView)) {
  const time = new Date(entry.time * 1000).toTimeString().slice(0, 5);
  return h(
    "article.entry",
    { key: entry.id, class: standingOf(entry) },
    h("small.when", null, joined(...entry.marks, `#${entry.id}`, time)),
    lines,
    entry.note && h("p.aside", null, entry.note),
  );
}
