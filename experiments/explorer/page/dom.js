// Small helpers for building the page. Text only ever goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  return /** @type {Found} */ (within.querySelector(selector));
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control, hint = "") {
  control.ariaLabel ??= label;
  return element("label", { className: "field", title: hint }, element("span", {}, label), control);
}

/** @param {string[]} choices @param {string} value @param {(value: string) => void} change */
export function dropDown(choices, value, change) {
  const select = element("select", { onchange: () => change(select.value) });
  select.append(...choices.map((choice) => new Option(choice || "–", choice)));
  select.value = value;
  return select;
}

/** @param {string} value @param {(value: string) => void} change */
export function textBox(value, change, placeholder = "") {
  const input = element("input", { placeholder, spellcheck: false, autocomplete: "off" });
  input.defaultValue = value;
  input.onchange = () => {
    input.defaultValue = input.value;
    change(input.value.trim());
  };
  return input;
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} change */
export function checkBox(label, checked, change) {
  const input = element("input", { type: "checkbox", checked, ariaLabel: label });
  input.onchange = () => change(input.checked);
  return element("label", { className: "check" }, input, label);
}

/** @param {string} text @param {() => void} onclick */
export function button(text, onclick, ariaLabel = text) {
  return element("button", { type: "button", onclick, ariaLabel }, text);
}

/** Replaces a form's controls, unless one holds half-typed text. The keyboard stays on the
 * control of the same name. @param {HTMLElement} parent @param {(Node | string)[]} children */
export function refill(parent, children) {
  const active = parent.contains(document.activeElement) ? document.activeElement : null;
  if (
    active instanceof HTMLInputElement &&
    active.value !== active.defaultValue &&
    active.type === "text"
  )
    return;
  parent.replaceChildren(...children);
  const focused = active?.ariaLabel;
  if (!focused) return;
  const control = find(`[aria-label="${CSS.escape(focused)}"]`, parent);
  control?.focus();
  if (control instanceof HTMLInputElement) control.select();
}

const wholeOrTwoDecimals = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export function numberText(value) {
  return (value < 1 ? threeDigits : wholeOrTwoDecimals).format(value);
}

/** @param {number} count @param {string} thing */
export function counted(count, thing) {
  return `${numberText(count)} ${thing}${count === 1 ? "" : "s"}`;
}
