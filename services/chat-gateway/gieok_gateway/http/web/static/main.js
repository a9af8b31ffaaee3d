// Starts the page: finds out who is signed in, and shows the view of each address.
import { fill } from "./core/dom.js";
import { followEvents } from "./core/live.js";
import { route } from "./core/router.js";
import { me, resume, signInWith, takeLinkToken, userOf } from "./core/session.js";
import { confirm, mayDiscard } from "./ui/dialog.js";
import { failure } from "./ui/states.js";
import { showError } from "./ui/toast.js";
import { accountView } from "./views/account/account.js";
import { welcome } from "./views/account/welcome.js";
import { adminView } from "./views/admin/admin.js";
import { editorView } from "./views/characters/editor.js";
import { galleryView } from "./views/characters/gallery.js";
import { profileView } from "./views/characters/profile.js";
import { chatView } from "./views/chat/chat.js";
import { sweepDrafts } from "./views/chat/draft.js";
import { chatsView } from "./views/chats/list.js";
import { shell } from "./views/shell/shell.js";
import { signInView } from "./views/sign-in/sign-in.js";
import { acceptDrops } from "./views/transfer/drop.js";
import { walletView } from "./views/wallet/wallet.js";
import w from "./words/account.js";

const VIEWS = {
  "/": galleryView,
  "/characters/new": editorView,
  "/characters/:id": profileView,
  "/characters/:id/edit": editorView,
  "/chats": chatsView,
  "/chats/:id": chatView,
  "/wallet": walletView,
  "/me": accountView,
  "/admin": adminView,
};

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const linkToken = takeLinkToken();

/**
 * Signs in by a link, and returns true if it still works. Anyone can send a link, so this asks before it replaces a
 * signed-in user.
 * @param {string} token
 */
async function useLink(token) {
  const invited = await userOf(token);
  const other = invited && me.value && me.value.id !== invited.id;
  const agreed =
    !other ||
    (await confirm({ title: w.switchTitle, text: w.switchText(invited.name), action: w.switch, save: () => true }));
  if (invited && agreed) await signInWith(token, { fromLink: true });
  return Boolean(invited);
}

async function start() {
  try {
    await resume();
    const staleLink = linkToken ? !(await useLink(linkToken)) : false;
    if (!me.value) return void fill(app, signInView({ staleLink }));
  } catch (error) {
    return void fill(app, failure(error, start));
  }
  const { element, show } = shell();
  fill(app, element);
  route(VIEWS, show, mayDiscard);
  sweepDrafts();
  followEvents();
  acceptDrops();
  await welcome().catch(showError);
}

addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
void start();
