// Brings a form up to date without replacing the controls that stay in it. So they keep the focus,
// the caret, half-typed text, an open menu and a click that is under way, whenever a reply comes.

import { isTextBox } from "./dom.js";

/** Nodes with one key stand for the same thing. @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const named = node.hasAttribute("aria-label") ? node : node.querySelector("[aria-label]");
  const name = named?.ariaLabel ?? node.getAttribute("label") ?? node.getAttribute("value");
  return `${node.nodeName} ${node.className} ${name}`;
}

/** @param {Element} parent @param {Node[]} wanted */
export function refill(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of parent.childNodes)
    spare.set(keyOf(child), [...(spare.get(keyOf(child)) ?? []), child]);
  const children = wanted.map((model) => {
    const old = spare.get(keyOf(model))?.shift();
    if (old instanceof HTMLElement) update(old, /** @type {HTMLElement} */ (model));
    else if (old && old.nodeValue !== model.nodeValue) old.nodeValue = model.nodeValue;
    return old ?? model;
  });
  for (const child of [...spare.values()].flat()) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** @param {HTMLElement} old @param {HTMLElement} model */
function update(old, model) {
  const { value, checked } = /** @type {HTMLInputElement} */ (model);
  const isHalfTyped =
    old === document.activeElement && isTextBox(old) && old.value !== old.defaultValue;
  for (const name of new Set([...old.getAttributeNames(), ...model.getAttributeNames()])) {
    const text = model.getAttribute(name);
    if (isHalfTyped && name === "value") continue;
    if (text === null) old.removeAttribute(name);
    else if (text !== old.getAttribute(name)) old.setAttribute(name, text);
  }
  Object.assign(old, { onchange: model.onchange, onclick: model.onclick });
  refill(old, [...model.childNodes]);
  if (old instanceof HTMLInputElement) old.checked = checked;
  const holdsValue = old instanceof HTMLInputElement || old instanceof HTMLSelectElement;
  if (holdsValue && !isHalfTyped && old.value !== value) old.value = value;
}
