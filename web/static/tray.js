// The tray, where a roll or a command is put together with its odds in sight.

import { finish, latest } from "./asking.js";
import { h } from "./dom.js";
import { dieFace } from "./entries.js";
import { fields } from "./fields.js";
import { commandOf, notify, part, section, sheetRows, state, update } from "./store.js";
import {
  bar,
  button,
  chip,
  chips,
  field,
  icon,
  input,
  joined,
  panel,
  percent,
  select,
  small,
  stepper,
  titled,
  toggled,
} from "./widgets.js";

/** @type {(title: string, draft: Draft, more?: Partial<Tray>) => void} */
export const openTray = (title, draft, more) =>
  update({ panel: { kind: "tray", title, draft, ...more }, notice: "", result: undefined });

/** @type {(command: string, values?: Draft["values"], more?: Partial<Tray>) => void} */
export const openCommand = (command, values, more) => openTray(titled(command), { command, values }, more);

/** The handle of the chosen target, or in a fight of the likeliest. */
export function target() {
  const keys = part("targets") ?? [];
  return section("fight") ? part("character", keys.find((key) => key === state.target) ?? keys[0])?.handle : undefined;
}

/** @type {() => any[]} */
const pool = () => (state.panel?.kind === "tray" && state.panel.isPool && state.panel.draft.values?.pool) || [];

/** @param {Row} row The word by which that trait is in the pool. */
export const wordInPool = (row) =>
  pool().find((word) => word === row.trait || row.specialties.some((one) => one[1] === word));

/** @param {Row} row */
export function pickTrait(row) {
  const words = toggled(pool(), wordInPool(row) ?? row.trait);
  if (!words.length) update({ panel: undefined });
  else if (pool().length) changeDraft({ values: { pool: words } });
  else openTray("", { command: "roll", values: { pool: words } }, { isPool: true, hides: "pool" });
}

/** @param {Partial<Tray>} changes */
function changeTray(changes) {
  Object.assign(state.panel ?? {}, changes);
  notify("");
}

/** @param {Draft} changes */
function changeDraft(changes) {
  if (state.panel?.kind === "tray") changeTray({ draft: { ...state.panel.draft, ...changes } });
}

/** @param {Row} row */
function specialtyChips(row) {
  const now = wordInPool(row);
  return row.specialties.map(([name, word]) => {
    const next = now === word ? row.trait : word;
    const words = pool().map((one) => (one === now ? next : one));
    return chip(name, now === word, () => changeDraft({ values: { pool: words } }));
  });
}

/** @type {(draft: Draft, toggle: Toggle, isOffer: boolean) => View} */
function toggleChip({ options = {}, offers = [] }, { name, label, about, blocked, win }, isOffer) {
  const isOn = isOffer ? offers.includes(name) : !!options[name];
  const changes = isOffer ? { offers: toggled(offers, name) } : { options: { ...options, [name]: !isOn || undefined } };
  const body = [titled(label), !isOn && win !== null && small(percent(win))];
  const tap = () => (blocked && !isOn ? notify(blocked) : changeDraft(changes));
  return chip(body, isOn, tap, { key: name, title: about, "aria-disabled": !!blocked && !isOn });
}

/** @param {[string, number][]} contests */
export const against = (contests) =>
  contests.length > 0 &&
  h(
    "span.contests",
    null,
    small("Against"),
    contests.map(([rival, win]) => h("span", null, h("b", null, percent(win)), small(rival))),
  );

/** @type {(preview: Preview, contests?: [string, number][]) => View} */
export function oddsView({ text, problem, chances, win }, contests = []) {
  const [first, ...others] = chances.split(" · ");
  return h(
    "div.odds",
    { role: "status" },
    small(text, problem && problem !== "incomplete" ? "bad" : ""),
    chances && [h("p", null, h("b", null, first), " ", small(joined(...others))), bar(win ?? 0)],
    against(contests),
  );
}

/** @param {Tray} tray */
function chartView(tray) {
  const answer = latest("chart", tray.draft, tray);
  const chart = answer?.ok && answer.chart;
  /** @type {(label: string, chance: number, tone?: string) => View} */
  const row = (label, chance, tone) =>
    h("p.chance", { class: tone }, h("span", null, label), bar(chance), percent(chance));
  if (!chart) return null;
  const outcomes = chart.outcomes.map((one) => row(titled(one.name), one.chance, one.tone));
  const counts = chart.rows.map((one) => row(`${one.low} or more`, one.at_least));
  return [field("Outcomes", outcomes), field(titled(chart.count_word), counts)];
}

/** @type {(faces: number[], controls: Controls) => View} */
function keypad(faces, { sides, dice }) {
  const slots = Array.from({ length: Math.max(dice.length, faces.length) }, (_, at) =>
    dieFace({ face: 0, shown: `${faces[at] ?? "?"}`, mark: at < faces.length ? "plain" : "miss", special: dice[at] }),
  );
  const keys = Array.from({ length: sides }, (_, at) =>
    button(`${at + 1}`, () => changeTray({ faces: [...faces, at + 1] })),
  );
  const back = icon("⌫", "Take back a die", () => changeTray({ faces: faces.slice(0, -1) }));
  const shown = h("div.dice", { role: "status" }, slots);
  return field("Tap the faces that you rolled, in this order", shown, h("div.keypad", null, keys, back));
}

/** @type {(draft: Draft, controls: Controls, second: Child) => Child} */
function moreFields(draft, { options, offers, difficulties }, second) {
  const { difficulty, note = "" } = draft;
  const named = [["", "Choose…"], ...difficulties.map(([name, value]) => [`${value}`, `${titled(name)} (${value})`])];
  /** @type {(value: string) => void} */
  const setNamed = (value) => changeDraft({ difficulty: value ? Number(value) : undefined });
  /** @type {(option: Toggle) => Child} */
  const numbered = ({ name, label, low }) => {
    const set = (/** @type {number=} */ value) => changeDraft({ options: { ...draft.options, [name]: value } });
    const value = draft.options?.[name];
    return [h("b", null, titled(label)), stepper(titled(label), value === true ? 1 : value, set, undefined, low)];
  };
  /** @type {(one: Toggle, control: Child) => View} */
  const line = (one, control) => h("div.line", null, control, small(one.about));
  return [
    second,
    named[1] && field("How hard", select("How hard", `${difficulty ?? ""}`, named, setNamed)),
    offers.map((one) => line(one, toggleChip(draft, one, true))),
    options.map((one) => line(one, one.high ? numbered(one) : toggleChip(draft, one, false))),
    field(
      "What for",
      input("What for", note, (note) => changeDraft({ note })),
    ),
  ];
}

/** @type {(draft: Draft, controls: Controls) => Child[]} The difficulty comes first where it is usual to set one. */
function numbers(draft, { preview, options, difficulties, has_difficulty }) {
  if (!options.length) return [];
  const [word, usual] = [titled(section("rules").difficulty_word), preview.pool?.difficulty_terms[0]?.value];
  const hard = field(
    word,
    stepper(word, draft.difficulty, (difficulty) => changeDraft({ difficulty }), usual),
  );
  const bonus = field(
    "Modifier",
    stepper("Modifier", draft.modifier, (modifier) => changeDraft({ modifier }), 0, -99),
  );
  const isUsual = difficulties.length > 0;
  if (!has_difficulty) return [bonus];
  return isUsual ? [hard, bonus] : [bonus, hard];
}

/** @type {(tray: Tray, controls: Controls) => Parameter[]} Those that are shown before More is tapped. */
function firstFields({ draft: { values = {} }, shows }, { parameters, preview }) {
  const isStuck = preview.problem === "incomplete" && parameters.every((one) => !one.required || values[one.name]);
  return parameters.filter(
    ({ name, kind, required }, at) =>
      required ||
      name in values ||
      name === shows ||
      kind === "text" ||
      (kind === "character" && isStuck) ||
      (at < 2 && kind !== "flag" && (kind !== "pool" || isStuck)),
  );
}

/** @type {(tray: Tray, preview: Preview) => View} */
function saveBox(tray, { line }) {
  const { name = "" } = tray;
  const values = { name_and_line: `${name.trim().replace(/\s+/g, "-")} ${line.slice(line.indexOf(":") + 1)}` };
  const save = button("Save", () => finish({ command: "save", values }), { class: "chip", disabled: !name.trim() });
  return field(
    "Keep it as a saved roll",
    h(
      "div.line",
      null,
      input("Its name", name, (name) => changeTray({ name })),
      save,
    ),
  );
}

/** @param {Tray} tray */
export function trayView(tray) {
  const { draft, faces, isFull } = tray;
  // The odds alone come sooner than the controls, which try every option.
  const [sooner, answer] = [latest("preview", draft, tray), latest("controls", draft, tray)];
  const controls = answer?.ok ? answer : tray.controls;
  tray.controls = controls;
  const traits = sheetRows().filter((row) => row.trait && wordInPool(row));
  const title =
    tray.title ||
    pool()
      .map((word) => traits.find((row) => wordInPool(row) === word)?.label)
      .join(" + ");
  const refusal = answer && !answer.ok && small(answer.text, "bad");
  if (!controls) return panel(title, h("p.awaited", null, refusal));

  const { preview, options, offers, sides } = controls;
  const { may_enter_dice } = section("rules");
  const isRoll = !!preview.pool || options.length > 0;
  const all = controls.parameters.filter((one) => one.name !== tray.hides);
  const first = firstFields(tray, controls).filter((one) => all.includes(one));
  const helpful = options.filter((one) => one.on || (!one.blocked && (one.win ?? 0) > (preview.win ?? 1)));
  const [number, second] = numbers(draft, controls);
  const count = draft.values?.pool?.[0];
  const body = [
    !tray.isPool && h("p.about", null, tray.about ?? commandOf(draft.command)?.summary),
    typeof count === "number" &&
      field(
        "Dice",
        stepper("Dice", count, (dice) => changeDraft({ values: { pool: [dice ?? 0] } })),
      ),
    fields(first, draft, changeDraft),
    isFull &&
      fields(
        all.filter((one) => !first.includes(one)),
        draft,
        changeDraft,
      ),
    isFull && isRoll && [moreFields(draft, controls, second), tray.isPool && saveBox(tray, preview), chartView(tray)],
    faces && keypad(faces, controls),
  ];
  const quick = chips(
    (isRoll || all.length > first.length) && chip("More", !!isFull, () => changeTray({ isFull: !isFull })),
    (isRoll || faces) &&
      may_enter_dice &&
      sides > 0 &&
      chip("Real dice", !!faces, () => changeTray({ faces: faces ? undefined : [] })),
    traits.map(specialtyChips),
    offers.map((one) => toggleChip(draft, one, true)),
    helpful.map((one) => !one.high && toggleChip(draft, one, false)),
    isRoll && chip("Secret", !!draft.secret, () => changeDraft({ secret: !draft.secret })),
  );
  const isUsage = !preview.pool && (!preview.problem || (preview.problem === "incomplete" && draft.command));
  const foot = [
    refusal || (!isUsage && oddsView(sooner?.ok ? sooner.preview : preview, controls.contests)),
    quick,
    h(
      "div.go",
      null,
      number,
      h("button.primary", { "aria-busy": state.playing.length > 0 }, isRoll ? "Roll" : "Do it"),
    ),
  ];
  const submit = () =>
    faces?.length === 0 ? notify("Tap the faces of your dice first.") : finish({ ...draft, dice: faces });
  return panel(title, body, foot, submit);
}
