// A command's parameters as controls, drawn from its declaration.

import { h } from "./dom.js";
import { sheetRows } from "./store.js";
import { chip, chips, field, input, select, stepper, titled, toggled } from "./widgets.js";

const MOST_CHIPS = 12;

/** @type {(parameter: Parameter, value: any, set: (value: unknown) => void) => Child} */
function choices({ label, kind, many, required, choices: offered, default: usual }, value, set) {
  /** @type {string[]} */
  const chosen = [value ?? []].flat();
  // One that an earlier choice has ruled out stays in sight, to be dropped.
  const strays = chosen.filter((value) => !offered.some((one) => one.value === value));
  const choices = [...offered, ...strays.map((value) => ({ value, label: `${value}` }))];
  const isList = many || kind === "pool";
  /** @param {string} one */
  function pick(one) {
    if (isList) set(toggled(chosen, one));
    else set(one && one !== value ? one : undefined);
  }
  /** @param {Choice} one */
  const asChip = (one) =>
    chip([titled(one.label), one.value === usual && " (usual)"], chosen.includes(one.value), () => pick(one.value));
  if (!choices.length) return "There is none to choose.";
  if (choices.length <= MOST_CHIPS) return chips(choices.map(asChip));
  const options = [
    ["", isList ? "Add…" : required ? "Choose…" : "As usual"],
    ...choices.map((one) => [one.value, titled(one.label)]),
  ];
  if (!isList) return select(label, value ?? "", options, pick);
  const list = select(label, "", options, pick);
  return chips(choices.filter((one) => chosen.includes(one.value)).map(asChip), { ...list, key: `${chosen}` });
}

/** @type {(parameter: Parameter, value: any, set: (value: unknown) => void) => Child} */
function control(parameter, value, set) {
  const { name, label, kind, many, low, default: usual } = parameter;
  if (kind === "pool") {
    const traits = sheetRows().filter((row) => row.trait);
    return choices({ ...parameter, choices: traits.map(({ trait, label }) => ({ value: trait, label })) }, value, set);
  }
  if (kind === "character" || kind === "choice") return choices(parameter, value, set);
  if (kind === "number" && !many) return stepper(label, value, set, typeof usual === "number" ? usual : undefined, low);
  const placeholder = kind === "duration" ? "2 hours" : `${usual ?? ""}`;
  const offered = parameter.choices.map((one) => h("option", { value: one.value }));
  const text = [value ?? ""].flat().join(" ");
  return [input(label, text, set, { list: name, placeholder }), h("datalist", { id: name }, offered)];
}

/** @type {(parameters: Parameter[], draft: Draft, change: (changes: Draft) => void) => Child} */
export function fields(parameters, { values = {} }, change) {
  /** @type {(name: string) => (value: unknown) => void} */
  const setter = (name) => (value) => change({ values: { ...values, [name]: value } });
  const flags = parameters.filter((one) => one.kind === "flag");
  return [
    parameters
      .filter(
        ({ name, kind, choices, required }) =>
          kind !== "flag" && (kind !== "choice" || choices.length || required || values[name]),
      )
      .map((one) => field(one.label, control(one, values[one.name], setter(one.name)))),
    flags.length > 0 &&
      chips(flags.map(({ name, label }) => chip(label, !!values[name], () => setter(name)(!values[name])))),
  ];
}
