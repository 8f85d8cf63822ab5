// Makes form fields from the options that the registry declares.

import { dropDown, element, field, textBox } from "./dom.js";

/**
 * @typedef {object} Form
 * @property {Component[]} heuristics those that may be chosen
 * @property {(settings: Settings) => void} change is given a changed copy of the settings
 */

/** @param {Settings} settings @param {string} name @param {Settings[string]} value */
function withOption(settings, name, value) {
  const changed = { ...settings, [name]: value };
  if (value === "") delete changed[name];
  return changed;
}

/** @param {Component[]} components @param {unknown} name */
export function optionsOf(components, name) {
  return components.find((component) => component.name === name)?.options ?? [];
}

/** @param {OptionSpec} option @param {Settings} settings */
function heuristicIn(option, settings) {
  return /** @type {Settings} */ (settings[option.name] ?? { type: option.fallback });
}

/** A heuristic with the parts that it cannot do without. @param {string} type @param {Form} form */
function newHeuristic(type, form) {
  /** @type {Settings} */
  const heuristic = { type };
  for (const option of optionsOf(form.heuristics, type)) {
    if (option.type === "heuristics") heuristic[option.name] = [{ type: "auto" }, { type: "zero" }];
  }
  return heuristic;
}

/** The option's own field; none for what cannot be typed in a box.
 * @param {OptionSpec} option @param {Settings} settings @param {Form} form */
export function ownField(option, settings, form) {
  const { name, type, choices, fallback, summary } = option;
  const set = (/** @type {Settings[string]} */ value) =>
    form.change(withOption(settings, name, value));
  const setText = (/** @type {string} */ text) => set(text === fallback ? "" : text);
  const label = name.replaceAll("_", " ");
  if (type === "heuristic") {
    const names = form.heuristics.map((heuristic) => heuristic.name);
    // A guide that is not chosen is the algorithm's own.
    if (!fallback) names.unshift("");
    const chosen = String(heuristicIn(option, settings).type);
    return [
      field(
        label,
        dropDown(names, chosen, (next) => set(next && newHeuristic(next, form))),
        summary,
      ),
    ];
  }
  const value = String(settings[name] ?? fallback);
  if (type === "flag" || type === "choice") {
    const all = [
      ...(fallback ? [] : [""]),
      ...choices,
      ...(type === "flag" ? ["true", "false"] : []),
    ];
    return [field(label, dropDown(all, value, setText), summary)];
  }
  if (!["integer", "number", "text"].includes(type)) return [];
  return [field(label, textBox(value, setText, "–"), summary)];
}

/** The fields of the heuristics that the option holds.
 * @param {OptionSpec} option @param {Settings} settings @param {Form} form @returns {HTMLElement[]} */
export function innerFields(option, settings, form) {
  const set = (/** @type {Settings[string]} */ value) =>
    form.change(withOption(settings, option.name, value));
  if (option.type === "heuristics") {
    const parts = /** @type {Settings[]} */ (settings[option.name]);
    const asPart = (/** @type {number} */ place) => ({
      ...option,
      type: "heuristic",
      fallback: "auto",
      name: `part ${place + 1}`,
    });
    const named = Object.fromEntries(parts.map((part, place) => [asPart(place).name, part]));
    const change = (/** @type {Settings} */ changed) =>
      set(/** @type {Settings[]} */ (Object.values(changed)));
    return optionFields(
      parts.map((_, place) => asPart(place)),
      named,
      { ...form, change },
    );
  }
  if (option.type !== "heuristic") return [];
  const heuristic = heuristicIn(option, settings);
  const fields = optionFields(optionsOf(form.heuristics, heuristic.type), heuristic, {
    ...form,
    change: set,
  });
  const legend = element("legend", {}, String(heuristic.type));
  return fields.length > 0 ? [element("fieldset", {}, legend, ...fields)] : [];
}

/** @param {OptionSpec[]} options @param {Settings} settings @param {Form} form */
export function optionFields(options, settings, form) {
  return options.flatMap((option) => [
    ...ownField(option, settings, form),
    ...innerFields(option, settings, form),
  ]);
}
