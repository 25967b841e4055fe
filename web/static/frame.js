// The whole screen: the header, the page, the dock under the thumb, and the tabs.

import { actPage, endTurn } from "./act.js";
import { troubles, vitals } from "./cast.js";
import { choicePanel, creationPage } from "./creation.js";
import { h } from "./dom.js";
import { experiencePage } from "./experience.js";
import { kept } from "./kept.js";
import { lineBox } from "./line.js";
import { join } from "./link.js";
import { logPage, talkPage, unread } from "./log.js";
import { menuPage } from "./menu.js";
import { promptViews } from "./prompts.js";
import { resultView } from "./result.js";
import { otherSheetPage, rowPanel, sheetPage } from "./sheet.js";
import { stagePage } from "./stage.js";
import { go, me, notify, part, section, state, wide } from "./store.js";
import { tablePage, unreadNotes } from "./table.js";
import { trayView } from "./tray.js";
import { button, icon, joined, small, titled } from "./widgets.js";

/** @type {Record<string, () => Child>} */
const PAGES = {
  sheet: sheetPage,
  act: actPage,
  stage: stagePage,
  log: logPage,
  talk: talkPage,
  table: tablePage,
  more: menuPage,
  other: otherSheetPage,
  experience: experiencePage,
  creation: creationPage,
};
/** @type {Record<string, string>} */
const UNDER = { other: "table", experience: "more", creation: "more" };
/** @type {Record<string, number>} */
const scrolled = {};

/** @param {string} name */
function pageView(name) {
  /** @param {{target: HTMLElement}} event */
  function onscroll({ target }) {
    scrolled[name] = target.scrollTop;
  }
  const mount = (/** @type {HTMLElement} */ node) => node.scrollTo(0, scrolled[name] ?? 0);
  return h("div.page", { key: name, class: `on-${name}`, onscroll, mount }, PAGES[name]());
}

/** @type {(names: string[], current: string) => View} */
function tabs(names, current) {
  const talk = unread("talk");
  /** @type {Record<string, number>} */
  const news = { log: unread("log").length, talk: talk.length, table: unreadNotes().length };
  const items = names.map((name) => {
    const label = name === "act" && section("fight") ? "Fight" : titled(name);
    const tone = name === "talk" && talk.some((entry) => entry.secret) ? "whisper" : name;
    const badge = news[name] > 0 && h("span.badge", { class: `of-${tone}` }, `${news[name]}`);
    return button([label, badge], () => go(name), {
      "aria-label": badge ? `${label}, ${news[name]} unread` : label,
      "aria-current": name === (UNDER[current] ?? current) && "page",
    });
  });
  return h("nav", null, items);
}

function header() {
  const [who, { title, scene, clock }] = [part("character"), section("table")];
  const heading = h("div.line", null, h("h1", null, who?.name ?? title), small(joined(scene || (who && title), clock)));
  return h("header", null, heading, who && [vitals(who), small(troubles(who), "mixed")]);
}

function linkBanner() {
  const { link, farewell, playing } = state;
  if (link === "online") return null;
  if (link === "ended")
    return h("div.banner.lost", { role: "alert" }, farewell, kept("token") && button("Join again", join));
  const held = playing.length > 0 && "Your last tap is kept, and will be played once.";
  const text = link === "joining" ? ["Joining…"] : [farewell, "Offline. Trying again…", held];
  return h("div.banner.lost", { role: "alert" }, text.filter(Boolean).join(" "));
}

/** @param {string} page */
function turnBanner(page) {
  const { acting, declaring } = section("turn");
  if (!acting && !declaring) return null;
  const text = declaring ? `Declare for ${declaring}` : `Your turn, ${acting}`;
  const act = page !== "act" && button("Act", () => go("act"), { class: "chip" });
  return h("div.banner", null, h("b", { role: "alert" }, text), act, acting && endTurn());
}

/** @param {NonNullable<State["panel"]>} panel */
function panelView(panel) {
  if (panel.kind === "tray") return trayView(panel);
  if (panel.kind === "line") return lineBox(panel);
  return panel.kind === "choice" ? choicePanel(panel) : rowPanel(panel.key);
}

function dock() {
  const { panel, notice } = state;
  const alert =
    notice &&
    h(
      "div.banner.lost",
      { role: "alert" },
      notice,
      icon("×", "Dismiss", () => notify("")),
    );
  return h("div.dock", null, alert, promptViews(), (panel && panelView(panel)) || resultView());
}

export function frame() {
  if (!section("seat")) {
    const logo = h("img", { src: "icon.svg", alt: "", width: 96, height: 96 });
    return h("main.entrance", null, logo, h("h1", null, "Gloaming"), linkBanner());
  }
  const isWatching = section("seat").role === "spectator";
  const hasSide = wide.matches && !isWatching;
  const own = isWatching ? ["stage"] : me() ? ["sheet", "act"] : ["sheet"];
  const names = [...own, ...(hasSide ? [] : ["log", "talk"]), "table", "more"];
  const lacksCharacter = UNDER[state.page] === "more" && !me();
  const page = names.includes(UNDER[state.page] ?? state.page) && !lacksCharacter ? state.page : names[0];
  const pause =
    section("table").is_paused && h("div.banner.pause", { role: "alert" }, "PAUSE · Someone has asked for a moment.");
  // The pages come first, since drawing one marks it as read.
  const [main, side] = [pageView(page), hasSide && pageView(state.side)];
  return h(
    "div.frame",
    { class: hasSide ? "two" : isWatching && "watching" },
    h("div.top", null, header(), linkBanner(), pause, turnBanner(page)),
    h("main", null, main),
    side && h("aside", null, tabs(["log", "talk"], state.side), side),
    dock(),
    tabs(names, page),
    h("div.unseen", { "aria-live": "polite" }, state.spoken),
  );
}
