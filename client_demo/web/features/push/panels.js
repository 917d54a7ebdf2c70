// Turning pushes on: the switches on the page of notices, and the offer where a player has something to wait for.

import { connection } from "../../app/connection.js";
import { errorText, Refusal } from "../../app/errors.js";
import { recall, remember } from "../../app/storage.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel, problemLine, toggle } from "../../ui/controls.js";
import { toast, toastError } from "../../ui/toast.js";
import { isOn, obstacle, prepare, renew, turnOff, turnOn } from "./device.js";

const t = translator("push");

const KINDS = ["invitation", "round", "closing", "starting", "result", "daily"];

/**
 * @param {import("./device.js").Means} means
 * @param {(off: string[]) => void} done
 * @param {import("../../dom.js").Child} [beside]
 */
function asking(means, done, beside) {
  const problem = problemLine();
  const onclick = () =>
    turnOn(means).then(done, (error) => {
      const unknownService = error.details?.field === "endpoint";
      const why = obstacle() ?? (Notification.permission === "default" ? "unanswered" : "noService");
      problem.textContent = error instanceof Refusal && !unknownService ? errorText(error) : t(why);
    });
  return [h("div", { class: "row" }, button(t("turnOn"), { key: "push", onclick }), beside), problem];
}

export async function settings() {
  await connection.greeted();
  const why = obstacle();
  if (why) return panel(t("title"), h("p", null, t(why)));
  const means = await prepare();
  const body = h("div", { class: "contents" });

  /** @param {string[] | undefined} off */
  function draw(off) {
    if (!off) return fill(body, h("p", null, t("text")), asking(means, draw));
    const unwanted = new Set(off);
    const switchOf = (/** @type {string} */ kind) =>
      toggle({
        label: t(`kinds.${kind}`),
        key: `push-${kind}`,
        value: !unwanted.has(kind),
        onchange(wanted) {
          if (wanted) unwanted.delete(kind);
          else unwanted.add(kind);
          turnOn(means, [...unwanted]).then(
            (stored) => (off = stored),
            (error) => {
              toastError(error);
              draw(off);
            },
          );
        },
      });
    const stop = button(t("turnOff"), { key: "push", onclick: () => turnOff().then(() => draw(undefined)) });
    fill(body, h("p", null, t("few")), KINDS.map(switchOf), h("div", { class: "row" }, stop));
  }

  draw(await renew().catch(() => undefined));
  return panel(t("title"), body);
}

export async function offer() {
  await connection.greeted();
  const why = obstacle();
  if (isOn() || recall("pushDeclined") || (why && why !== "homeScreen")) return null;
  const close = () => {
    if (element.contains(document.activeElement)) document.querySelector("main")?.focus({ preventScroll: true });
    element.remove();
  };
  const decline = () => {
    remember("pushDeclined", true);
    close();
  };
  const done = () => {
    toast(t("turnedOn"));
    close();
  };
  const no = button(t("decline"), { kind: "quiet", onclick: decline });
  const ways = why ? h("div", { class: "row" }, no) : asking(await prepare(), done, no);
  const element = panel(t("offer"), h("p", null, t(why ?? "text")), ways);
  return element;
}
