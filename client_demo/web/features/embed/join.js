// A browser keeps a frame's storage apart from our own site's. So the frame opens a window there, which is window.js,
// and the two agree on one player. They speak only to our own origin, and so never to the page around the frame.

import { api } from "../../app/api.js";
import { atStake, changePlayer } from "../../app/change-player.js";
import { connection } from "../../app/connection.js";
import { preference } from "../../app/preferences.js";
import { url } from "../../app/site.js";
import { remember } from "../../app/storage.js";
import { language, translator } from "../../i18n.js";
import { toast, toastError } from "../../ui/toast.js";
import { handOver } from "./kept.js";
import { tell } from "./page-link.js";

const t = translator("embed");

let listening = new AbortController();

/** Call it straight from a click, or the window is blocked. @param {string} [path] the page to show afterwards */
export function joinOwnPlayer(path) {
  const address = url(`connect?lang=${language()}&theme=${preference("theme")}`);
  const opened = window.open(address, "_blank", "popup,width=440,height=600");
  if (!opened) return toast(t("blocked"), { tone: "bad" });
  listening.abort();
  listening = new AbortController();
  /** @param {MessageEvent} event */
  const answer = async ({ source, origin, data }) => {
    if (source !== opened || origin !== location.origin) return;
    if (data.type === "who") {
      const guest = (await atStake()).results ? await connection.greeted() : undefined;
      const asker = location.ancestorOrigins?.[0] ?? document.referrer;
      opened.postMessage({ guest: guest && { name: guest.name, token: guest.token }, asker }, origin);
    } else {
      opened.close();
      await become(data.token, path ?? (connection.me ? undefined : location.href));
    }
  };
  addEventListener("message", (event) => answer(event).catch(toastError), listening);
}

/** @param {string} token @param {string | undefined} path */
async function become(token, path) {
  const before = connection.token;
  const kept = before?.split(".")[0] === token.split(".")[0];
  const work = async () => {
    remember("joined", true);
    handOver({ token: null });
    // The page around the frame may hold this one, and it has just become a way in to the visitor's own player.
    if (kept && before !== token) await api("me/signin", { method: "DELETE", token: before }).catch(() => {});
    return token;
  };
  if (!(await changePlayer({ present: kept ? "ended" : "forgotten", work, path }))) return;
  tell("joined");
  toast(t("joined", { name: (await connection.greeted()).name }));
}
