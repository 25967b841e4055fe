// Starts the page, and fits it to the device.

import { draw } from "./dom.js";
import { entryText } from "./entries.js";
import { frame } from "./frame.js";
import { start } from "./link.js";
import { fetchEarlier, unread } from "./log.js";
import { isOwnRoll, showResult } from "./result.js";
import { hooks, section, state, update, wide } from "./store.js";
import { closePanel, joined } from "./widgets.js";

const DOUBLE_TAP_MS = 350;
const THUMB_PX = 24;
const root = document.documentElement;
const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const light = matchMedia("(prefers-color-scheme: light)");
let awaited = "";
let lastPanel = state.panel;
/** @type {Element | null} */
let opener = null;
/** @type {{event: MouseEvent, button?: Element | null} | undefined} */
let lastTap;

/** The tab's title and a buzz call a player who is looking elsewhere. */
function callPlayer() {
  const { mark, declaring } = section("turn");
  const now = joined(mark, declaring, section("prompts")[0]?.id);
  if (now && now !== awaited && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  awaited = now;
  const news = unread("talk").length;
  document.title = joined(now && "Your move", news && `${news} unread`, section("table").title, "Gloaming");
}

/** A new panel takes the focus, and hands it back. A pool does not, since its next trait is on the sheet. */
function moveFocus() {
  const { panel } = state;
  if (panel === lastPanel) return;
  if (!lastPanel) opener = document.activeElement;
  lastPanel = panel;
  const next = panel ? document.querySelector(panel.kind === "line" && !panel.offers[0] ? "#line" : ".panel") : opener;
  if (next instanceof HTMLElement && !(panel?.kind === "tray" && panel.isPool)) next.focus({ preventScroll: true });
}

hooks.draw = () => {
  const preferred = light.matches ? "light" : "dark";
  root.dataset.theme = state.theme === "auto" ? preferred : state.theme;
  draw(app, frame());
  moveFocus();
  if (section("seat")) callPlayer();
};

hooks.news = (entries, isFresh) => {
  if (isFresh) fetchEarlier("talk");
  if (entries.length) update({ spoken: entries.slice(-3).map(entryText).join(". ") });
  const roll = entries.filter(isOwnRoll).at(-1);
  if (roll) showResult(roll.id);
};

/** @param {MouseEvent} event The second half of a double tap must not play again, or press what has just come up. */
function guardTap(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  const last = lastTap?.event;
  const isNear = last && Math.hypot(event.x - last.x, event.y - last.y) < THUMB_PX;
  const mayRepeat = lastTap?.button?.isConnected && button?.matches(".icon, .keypad *, [aria-pressed]");
  if (event.detail && isNear && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS && !mayRepeat) {
    event.preventDefault();
    event.stopPropagation();
  } else lastTap = { event, button };
}

/** The keyboard of iOS covers the page without resizing it. */
function fit() {
  if (!visualViewport || visualViewport.scale > 1.01) return;
  root.style.setProperty("--height", `${visualViewport.height}px`);
  scrollTo(0, 0);
}

addEventListener("click", guardTap, true);
addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  if (state.panel) closePanel();
  else update({ result: undefined, notice: "" });
});
addEventListener("visibilitychange", () => update());
for (const query of [light, wide]) query.addEventListener("change", () => update());
visualViewport?.addEventListener("resize", fit);
start();
update();
