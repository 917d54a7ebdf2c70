// For a club's host: connecting a chat, and seeing whether it works.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { errorText } from "../../app/errors.js";
import { formatDate } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { every } from "../../app/timers.js";
import { fill, h } from "../../dom.js";
import { language, translator } from "../../i18n.js";
import { button, field, panel } from "../../ui/controls.js";
import { confirmDialog, formDialog } from "../../ui/dialog.js";

const t = translator("chat");

/** @type {Record<string, string>} */
const SERVICES = { discord: "Discord", slack: "Slack", teams: "Teams", google: "Google Chat" };
const GREETING_LOOK_MS = 1000;

/**
 * @typedef {object} Chat
 * @property {"none" | "connected" | "gone" | "orphaned" | "unlisted"} state
 * @property {string} service
 * @property {number | null} worked_at
 * @property {number | null} failed_at
 * @property {"refused" | "silent" | "unreachable" | "not_public" | null} failure
 * @property {number | null} status
 */

/** @param {string} code @param {AbortSignal} signal */
export async function chatPanel(code, signal) {
  /** @param {string} [method] @param {object} [body] */
  const ask = (method, body) => api(`clubs/${code}/chat`, { method, body, token: connection.token, signal });
  const [news, actions] = [h("div", { class: "stack", role: "status" }), h("div", { class: "row" })];
  const fresh = keepFresh({ read: ask, draw }, signal);

  /** @param {Chat} chat @param {AbortSignal} life */
  function draw(chat, life) {
    const connect = () => askForAddress((url) => ask("POST", { url, language: language() }).then(fresh.load));
    const disconnect = async () => {
      const question = { title: t("disconnect"), text: t("disconnectText"), yes: t("disconnect"), signal };
      if (await confirmDialog(question)) await ask("DELETE").then(fresh.load);
    };
    fill(news, describe(chat));
    fill(
      actions,
      button(t(chat.state === "connected" ? "change" : "connect"), { key: "chat", icon: "link", onclick: connect }),
      chat.state !== "none" && button(t("disconnect"), { kind: "quiet", onclick: disconnect }),
    );
    if (chat.state === "connected" && !chat.worked_at && !chat.failed_at) {
      every(GREETING_LOOK_MS, fresh.refresh, life);
    }
  }

  await fresh.load();
  return panel(t("title"), news, actions);
}

/** @param {Chat} chat */
function describe({ state, service, worked_at, failed_at, failure, status }) {
  if (state === "none") return h("p", null, t("text"));
  const why = failure && t(`why.${failure}`, { status: status ?? "" });
  const trouble = failed_at && why && t("failed", { when: formatDate(failed_at), why });
  const connected = SERVICES[service] ? t("connectedTo", { service: SERVICES[service] }) : t("connected");
  return [
    state === "connected" ? h("p", null, connected) : h("p", { class: "callout" }, t(`ended.${state}`)),
    state === "connected" && !!trouble && h("p", { class: "callout" }, trouble),
    !!worked_at && h("p", { class: "help" }, t("worked", { when: formatDate(worked_at) })),
    state === "connected" && !worked_at && !trouble && h("p", { class: "help" }, t("greetingSoon")),
  ];
}

/** @param {(url: string) => Promise<unknown>} connect */
function askForAddress(connect) {
  const input = h("input", { inputmode: "url", required: true, autocomplete: "off", spellcheck: "false" });
  const explain = (/** @type {any} */ error) => (error.details?.field === "url" ? t("badAddress") : errorText(error));
  const ways = Object.entries(SERVICES).map(([key, name]) => h("p", null, h("b", null, `${name}: `), t(`how.${key}`)));
  const below = h("details", { class: "more" }, h("summary", null, t("where")), h("div", { class: "stack" }, ways));
  const form = { title: t("connect"), yes: t("submit"), save: () => connect(input.value), explain, below };
  formDialog(form, field(t("address"), input, t("secret")));
}
