// Who is signed in. The token is kept in localStorage, and there are no cookies.
import { api, TOKEN, unauthorized } from "./api.js";
import { device } from "./device.js";
import { store } from "./store.js";
import { abandonUnsaved } from "./unsaved.js";

const FROM_LINK = "gieok.from-link";

export const me = store(null);

/** The token of a `/#token=…` link, which is taken out of the address bar. */
export function takeLinkToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) history.replaceState(null, "", "/");
  return token;
}

/** Null if the token is no user's. */
export async function whoIs(token) {
  try {
    return await api.get("/me", {}, { token });
  } catch (error) {
    if (error.status === 401 || error.status === 403) return null;
    throw error;
  }
}

export async function resume() {
  const token = localStorage.getItem(TOKEN);
  me.value = token && (await whoIs(token));
  if (me.value) device.belongTo(me.value.id, { resumed: true });
}

export async function adopt(token, { fromLink = false } = {}) {
  let user = await api.get("/me", {}, { token });
  device.belongTo(user.id);
  localStorage.setItem(FROM_LINK, fromLink ? "yes" : "");
  localStorage.setItem(TOKEN, token);
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (user.time_zone === "UTC" && timeZone !== "UTC") {
    user = await api.patch("/me", { time_zone: timeZone }).catch(() => user); // the server may not know the zone
  }
  me.value = user;
}

/** A link's token is not this browser's to revoke: the command line uses the owner's too. */
export async function signOut() {
  try {
    if (!localStorage.getItem(FROM_LINK)) await api.post("/auth/sign-out");
  } finally {
    forget();
  }
}

/** Leaves nothing private in this browser. */
export function forget() {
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
