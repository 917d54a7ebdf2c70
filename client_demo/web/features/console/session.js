// Calls to the operator's routes, and what is shown to someone who is not signed in.

import { api } from "../../app/api.js";
import { Refusal } from "../../app/errors.js";
import { navigate, showAnew } from "../../app/router.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, notice, waiting } from "../../ui/controls.js";

/** @typedef {import("../../app/router.js").Page} Page */

const t = translator("console");

/**
 * As `api`, under `api/admin/`. If the session has ended, the page says so.
 * @param {string} path
 * @param {Parameters<typeof api>[1]} [options]
 */
export async function admin(path, options) {
  try {
    return await api(`admin/${path}`, options);
  } catch (error) {
    if (!isSignedOut(error)) throw error;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    showAnew();
    throw new Refusal("cancelled");
  }
}

export async function signOut() {
  await admin("session", { method: "DELETE" });
  showAnew();
}

/**
 * A screen that is shown only to an operator.
 * @param {{show(page: Page): unknown}} module
 */
export function guarded(module) {
  return {
    /** @param {Page} page */
    async show(page) {
      const session = !page.params.link && (await findSession(page));
      document.body.classList.toggle("is-signed-out", !session);
      if (page.params.link) return offerLink(page);
      if (session) {
        const wait = page.root.appendChild(waiting(t("loading")));
        await module.show(page);
        return wait.remove();
      }
      showHowToSignIn(page, t("signIn.title"));
    },
  };
}

/** @param {Page} page */
function findSession({ signal }) {
  return api("admin/session", { signal }).catch((error) => {
    if (!isSignedOut(error)) throw error;
  });
}

/** A mail scanner opens the link too, so only a press of the button spends it. @param {Page} page */
function offerLink(page) {
  const onclick = async () => {
    const { ok } = await fetch(`admin/login/${page.params.link}`, { method: "POST" });
    if (ok || (await findSession(page))) return navigate("admin", { replace: true });
    showHowToSignIn(page, t("signIn.spent"));
  };
  page.setTitle(t("signIn.title"));
  page.root.append(notice(t("signIn.title"), t("signIn.once"), button(t("signIn.go"), { kind: "primary", onclick })));
}

/** @param {Page} page @param {string} title */
function showHowToSignIn(page, title) {
  page.setTitle(title);
  page.root.replaceChildren(notice(title, t("signIn.text"), h("code", null, "spider-race admin login")));
}

/** @param {unknown} error */
function isSignedOut(error) {
  return error instanceof Refusal && error.status === 401;
}
