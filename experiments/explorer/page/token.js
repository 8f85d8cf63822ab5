// The token in the printed address, without which the program gives no data. The browser keeps it,
// so that a reload works, and so that a tab from before the program's last start gets the new one.

import { ifAllowed } from "./work.js";

const tokenKey = "pathlab-1/token";
const address = new URL(location.href);
let given = address.searchParams.get("token");

export function token() {
  return given ?? ifAllowed(() => localStorage.getItem(tokenKey)) ?? "";
}

/** Once the program has accepted it. It leaves the address, which others may see on the screen. */
export function keepToken() {
  ifAllowed(() => {
    localStorage.setItem(tokenKey, token());
    forgetGivenToken();
  });
}

/** An old bookmark must not hide a newer token. */
export function forgetGivenToken() {
  given = null;
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}
