// A click on a picture may be meant only to finish typing, or to close a menu.

import { isTextBox } from "./dom.js";

/** A menu that was pressed, and has given no choice since. @type {EventTarget | null} */
let openMenu = null;

document.addEventListener("pointerdown", ({ target }) => {
  openMenu = target instanceof HTMLSelectElement ? target : null;
});
for (const kind of ["change", "keydown"]) document.addEventListener(kind, () => (openMenu = null));

/** Closes what is open, and says whether anything was. @param {HTMLElement} picture gets the focus */
export function dismiss(picture) {
  const { activeElement } = document;
  const panels = document.querySelectorAll(".more[open]");
  for (const panel of panels) panel.removeAttribute("open");
  picture.focus({ preventScroll: true });
  return panels.length > 0 || isTextBox(activeElement) || activeElement === openMenu;
}
