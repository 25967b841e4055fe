// Small parts that every screen shares.

import { h } from "./dom.js";
import { update } from "./store.js";

const MARKS = ["empty", "light", "serious", "worst"];
const MOST_DOTS = 20;

/** @param {string} word */
export const titled = (word) => word.charAt(0).toUpperCase() + word.slice(1).replace(/([a-z])[-_]/g, "$1 ");

/** @param {...unknown} parts */
export const joined = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {number} chance A possibility is never 0%, nor a doubt 100%. */
export function percent(chance) {
  if (chance > 1e-12 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 - 1e-12 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @type {<T>(items: T[], item: T) => T[]} */
export const toggled = (items, item) => (items.includes(item) ? items.filter((one) => one !== item) : [...items, item]);

/** @type {<T>(items: T[], name: (item: T) => string) => [string, T[]][]} */
export function grouped(items, name) {
  return [...new Set(items.map(name))].map((group) => [group, items.filter((item) => name(item) === group)]);
}

/** @type {(label: Child, onclick: () => unknown, props?: Props) => View} */
export const button = (label, onclick, props) => h("button", { type: "button", onclick, ...props }, label);

/** @type {(sign: string, name: string, onclick: () => unknown, disabled?: boolean) => View} */
export const icon = (sign, name, onclick, disabled) =>
  button(sign, onclick, { class: "icon", "aria-label": name, disabled });

/** @type {(label: Child, isOn: boolean, onclick: () => unknown, props?: Props) => View} */
export const chip = (label, isOn, onclick, props) =>
  button(label, onclick, { class: "chip", "aria-pressed": isOn, ...props });

/** @type {(text: Child, tone?: string) => Child} */
export const small = (text, tone) => text && h("small", { class: tone }, text);

/** @type {(...children: Child[]) => View} */
export const chips = (...children) => h("div.chips", null, children);

/** @type {(title: string, ...children: Child[]) => View} */
export const card = (title, ...children) => h("section.card", { key: title }, h("h2", null, title), children);

/** @type {(title: string, open: boolean, ...children: Child[]) => View} */
export const fold = (title, open, ...children) =>
  h("details.card", { key: title, open }, h("summary", null, title), children);

/** @type {(label: string, ...children: Child[]) => View} */
export const field = (label, ...children) =>
  h("div.field", { key: label, role: "group", "aria-label": label }, small(label), children);

/** @type {(label: string, value: string, set: (text: string) => void, props?: Props) => View} */
export function input(label, value, set, props) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = (event) => set(event.target.value);
  return h("input", { "aria-label": label, autocomplete: "off", value, oninput, ...props });
}

/** @type {(label: string, value: string, options: string[][], set: (value: string) => void) => View} */
export function select(label, value, options, set) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = (event) => set(event.target.value);
  const items = options.map(([value, text]) => h("option", { key: value, value }, text ?? value));
  return h("select", { "aria-label": label, value, onchange }, items);
}

/**
 * A number that may be left empty. It then shows, and steps from, what is `usual`.
 * @type {(label: string, value: number | undefined, set: (value?: number) => void, usual?: number, low?: number) => View}
 */
export function stepper(label, value, set, usual, low = 0) {
  const now = value ?? usual;
  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    if (/^-?\d{1,7}$/.test(target.value)) set(Number(target.value));
    else if (/^-?$/.test(target.value)) set();
    else target.value = `${value ?? ""}`;
  }
  return h(
    "div.stepper",
    null,
    icon("−", `${label} down`, () => set(now !== undefined && now > low ? now - 1 : undefined)),
    input(label, `${value ?? ""}`, () => {}, { oninput, inputmode: "numeric", placeholder: `${usual ?? "–"}` }),
    icon("+", `${label} up`, () => set(Math.max(low, (now ?? 0) + 1))),
  );
}

/** @type {(gauge: Gauge, most?: number) => View} Past the `most` dots or boxes, it is in figures. */
export function gauge({ style, value, length, marks = [], change = 0 }, most = MOST_DOTS) {
  if (style === "number" || style === "signed" || (style !== "track" && length > most)) {
    const figure = style === "signed" && value >= 0 ? `+${value}` : `${value}`.replace("-", "−");
    return h("b.figure", null, figure, style === "boxes" && `/${length}`);
  }
  const own = value - change;
  /** @param {number} at */
  function fill(at) {
    if (at < value) return at < own ? "full" : "added";
    return at < own ? "taken" : "";
  }
  const boxes = Array.from({ length }, (_, at) => h("i", { class: style === "track" ? MARKS[marks[at]] : fill(at) }));
  const words = style === "dots" ? `${value}` : `${value} of ${length}${style === "track" ? " left" : ""}`;
  return h("span.gauge", { class: style, role: "img", "aria-label": words }, boxes);
}

/** @param {number} share */
export const bar = (share) => h("span.bar", { "--share": Math.min(1, share) });

export const closePanel = () => update({ panel: undefined, notice: "" });

/** @type {(title: string, body: Child, foot?: Child, onsubmit?: () => unknown) => View} */
export function panel(title, body, foot, onsubmit) {
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    onsubmit?.();
  }
  return h(
    "form.panel",
    { "aria-label": title, tabindex: -1, onsubmit: submit },
    h("div.head", null, h("h2", null, title), icon("×", "Close", closePanel)),
    h("div.body", null, body),
    foot && h("div.foot", null, foot),
  );
}
