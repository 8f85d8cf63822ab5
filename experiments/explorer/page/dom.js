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

// A handler takes its control from the event, since `refill` may hand it to an older one.

/** @param {Event} event */
function controlOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}

/** @param {string[]} choices @param {string} value @param {(value: string) => void} change */
export function dropDown(choices, value, change) {
  const select = element("select", { onchange: (event) => change(controlOf(event).value) });
  select.append(...choices.map((choice) => new Option(choice || "–", choice)));
  select.value = value;
  return select;
}

/** @param {string} value @param {(value: string) => void} change */
export function textBox(value, change, placeholder = "") {
  const input = element("input", { placeholder, spellcheck: false, autocomplete: "off" });
  input.defaultValue = value;
  input.onchange = (event) => {
    const box = controlOf(event);
    box.defaultValue = box.value;
    change(box.value.trim());
  };
  return input;
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} change */
export function checkBox(label, checked, change) {
  const input = element("input", { type: "checkbox", checked, ariaLabel: label });
  input.onchange = (event) => change(controlOf(event).checked);
  return element("label", { className: "check" }, input, label);
}

/** Takes only the first half of a double click, after which another button may be in its place.
 * @param {string} text @param {() => void} act */
export function button(text, act, ariaLabel = text) {
  const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && act();
  return element("button", { type: "button", onclick, ariaLabel }, text);
}

/** @param {unknown} control @returns {control is HTMLInputElement} */
export function isTextBox(control) {
  return control instanceof HTMLInputElement && control.type === "text";
}

/** Hands the keyboard back to the page's own keys. */
export function focusPicture() {
  (find(".pane:focus-within canvas") ?? find("canvas")).focus({ preventScroll: true });
}

/** Marks the field that a message names first, as in "'weight' must be a number".
 * @param {ParentNode} within @param {string} message */
export function markBlamedField(within, message) {
  const blamed = message.match(/^'(\w+)/)?.[1].replaceAll("_", " ");
  for (const control of within.querySelectorAll("input, select"))
    control.ariaInvalid = String(control.ariaLabel === blamed);
}

const wholeOrTwoDecimals = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export function numberText(value) {
  return (Math.abs(value) < 1 ? threeDigits : wholeOrTwoDecimals).format(value + 0);
}

/** @param {number} count @param {string} thing */
export function counted(count, thing) {
  return `${numberText(count)} ${thing}${count === 1 ? "" : "s"}`;
}

/** One of the program's messages, with a capital and a full stop. @param {string} message */
export function sentence(message) {
  // A message may start with a name or a file, whose spelling must stay.
  return message
    .replace(/^[a-z](?=[a-z]* )(?!athlab)/, (letter) => letter.toUpperCase())
    .replace(/[^.?]$/, "$&.");
}
