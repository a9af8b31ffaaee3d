// Wiring: who is signed in, and which view each address shows.
import { fill } from "./core/dom.js";
import { follow } from "./core/live.js";
import { route } from "./core/router.js";
import { adopt, me, resume, takeLinkToken, whoIs } from "./core/session.js";
import { confirm, mayDiscard } from "./ui/dialog.js";
import { failure } from "./ui/states.js";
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

const app = document.getElementById("app");
const linkToken = takeLinkToken();

/** Anyone can send a link, so one never replaces a signed-in user unasked. True if it still works. */
async function useLink() {
  const invited = await whoIs(linkToken);
  const other = invited && me.value && me.value.id !== invited.id;
  const agreed =
    !other || (await confirm({ title: w.switchTitle, text: w.switchText(invited.name), action: w.switch }));
  if (invited && agreed) await adopt(linkToken, { fromLink: true });
  return Boolean(invited);
}

async function start() {
  try {
    await resume();
    const staleLink = linkToken && !(await useLink());
    if (!me.value) return fill(app, signInView({ staleLink }));
  } catch (error) {
    return fill(app, failure(error, start));
  }
  const { element, show } = shell();
  fill(app, element);
  route(VIEWS, show, mayDiscard);
  sweepDrafts();
  follow();
  acceptDrops();
  welcome();
}

addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
start();
