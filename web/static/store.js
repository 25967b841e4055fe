// All that the page knows, and the one way to change it.

import { keep, kept } from "./kept.js";

/** @type {State} */
export const state = {
  link: "joining",
  farewell: "",
  sections: {},
  version: 0,
  entries: new Map(),
  before: { log: 0, talk: 0 },
  page: kept("page") ?? "sheet",
  side: "log",
  who: kept("who") ?? "",
  theme: kept("theme") ?? "auto",
  playing: [],
  picked: [],
  said: "",
  to: "",
};

/** @type {{draw: () => void, news: (entries: Entry[], isFresh: boolean) => void}} */
export const hooks = { draw() {}, news() {} };
export const wide = matchMedia("(min-width: 900px)");
let isDue = false;

/** @param {Partial<State>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    hooks.draw();
  });
}

/** @param {Message} message */
export function takeIn({ sections, log, entries = [], gone = [] }) {
  const newest = Math.max(0, ...state.entries.keys());
  if (sections) update({ sections: { ...state.sections, ...sections }, version: state.version + 1 });
  // The page that one seat left open may be none that the next has.
  const seat = /** @type {Sections["seat"] | undefined} */ (sections?.seat)?.name;
  if (seat && seat !== kept("seat")) {
    keep("seat", seat);
    go("sheet");
  }
  if (log) update({ entries: new Map(), before: { log: log.before, talk: log.before } });
  const arrived = log?.entries ?? entries;
  for (const entry of arrived) state.entries.set(entry.id, entry);
  for (const id of gone) state.entries.delete(id);
  if (log || entries.length) hooks.news(log && !newest ? [] : arrived.filter((entry) => entry.id > newest), !!log);
  update();
}

/** @param {string} notice */
export const notify = (notice) => update({ notice, suggestion: "" });

/** @param {string} page */
export function go(page) {
  if (wide.matches && ["log", "talk"].includes(page)) return update({ side: page });
  keep("page", page);
  update({
    page,
    notice: "",
    isEditing: false,
    handout: "",
    ...(wide.matches ? {} : { panel: undefined, result: undefined }),
  });
}

/** @template {keyof Sections} N @param {N} name */
export const section = (name) => /** @type {Sections[N]} */ (state.sections[name]);

/** @template {keyof Parts} N @param {N} name */
export const part = (name, key = me()) => /** @type {Parts[N] | undefined} */ (state.sections[`${name}/${key}`]);

/** The key of the character on screen. It is kept by name, since keys change when the host restarts. */
export function me() {
  const own = section("seat").characters;
  return own.find((key) => state.sections[`character/${key}`].name === state.who) ?? own[0] ?? "";
}

export const sheetRows = () => part("sheet")?.bands.flatMap((band) => band.flatMap((block) => block.rows)) ?? [];

/** @param {string} [name] */
export const commandOf = (name) => section("commands").find((command) => command.name === name);

export const entriesInOrder = () => [...state.entries.values()].sort((one, other) => one.id - other.id);
