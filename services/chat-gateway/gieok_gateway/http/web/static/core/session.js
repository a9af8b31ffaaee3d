// Tracks who is signed in. The token is kept in localStorage, and there are no cookies.
import { api, asProblem, TOKEN, unauthorized } from "./api.js";
import { device } from "./device.js";
import { store } from "./store.js";
import { abandonUnsaved } from "./unsaved.js";

/** @import { Store } from "./store.js" */

const FROM_LINK = "gieok.from-link";

/** @type {Store<Api.Account | null>} */
export const me = store(null);

/** Returns the signed-in user. Every view but the sign-in form may rely on having one. */
export function currentUser() {
  if (!me.value) throw new Error("Nobody is signed in.");
  return me.value;
}

/** Returns the token of a `/#token=…` link, and takes it out of the address bar. */
export function takeLinkToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) history.replaceState(null, "", "/");
  return token;
}

/**
 * Resolves to the token's user, or to null if it has none.
 * @param {string} token
 */
export async function userOf(token) {
  try {
    return await api.get("/me", {}, { token });
  } catch (error) {
    if ([401, 403].includes(asProblem(error).status)) return null;
    throw error;
  }
}

export async function resume() {
  const token = localStorage.getItem(TOKEN);
  me.value = token ? await userOf(token) : null;
  if (me.value) device.setOwner(me.value.id, { resumed: true });
}

/**
 * @param {string} token
 * @param {{ fromLink?: boolean }} [options]
 */
export async function signInWith(token, { fromLink = false } = {}) {
  let user = await api.get("/me", {}, { token });
  device.setOwner(user.id);
  localStorage.setItem(FROM_LINK, fromLink ? "yes" : "");
  localStorage.setItem(TOKEN, token);
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (user.time_zone === "UTC" && timeZone !== "UTC") {
    user = await api.patch("/me", { time_zone: timeZone }).catch(() => user); // The server may not know the zone.
  }
  me.value = user;
}

/** Revokes the session. A token from a link stays valid, since the command line uses the owner's too. */
export async function signOut() {
  try {
    if (!localStorage.getItem(FROM_LINK)) await api.post("/auth/sign-out");
  } finally {
    clearSession();
  }
}

/** Leaves nothing private in this browser. */
export function clearSession() {
  device.clear();
  showSignIn();
}

function showSignIn() {
  localStorage.removeItem(TOKEN);
  abandonUnsaved();
  location.replace("/");
}

// A session can expire in the middle of a long post, so drafts wait for the same user to sign in again.
unauthorized.addEventListener("refused", () => me.value && showSignIn());
addEventListener("storage", ({ key }) => {
  if (key !== TOKEN) return;
  abandonUnsaved(); // This tab must not go on as another user.
  location.reload();
});
