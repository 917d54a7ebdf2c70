// Choosing the hour at which to be reminded of the daily.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { formatDate } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { select } from "../../ui/controls.js";
import { toastError } from "../../ui/toast.js";

const t = translator("daily");

/** @param {AbortSignal} signal */
export function reminderField(signal) {
  const element = h("div", { class: "contents" });
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const hours = Array.from({ length: 24 }, (_, value) => ({
    value,
    label: formatDate(value * 3_600_000, { timeStyle: "short", timeZone: "UTC" }),
  }));
  /** @type {{value: number | null, label: string}[]} */
  const options = [{ value: null, label: t("never") }, ...hours];

  /** @param {{hour: number | null, timezone: string | null}} chosen */
  function draw(chosen) {
    /** @param {number | null} hour */
    const onchange = (hour) =>
      api("me/daily/reminder", { method: "POST", body: { hour, timezone: timeZone }, token: connection.token }).then(
        refresh,
        (error) => {
          toastError(error);
          draw(chosen);
        },
      );
    const help = t("remindHelp", { zone: chosen.timezone ?? timeZone });
    fill(element, select({ label: t("remind"), key: "reminder", value: chosen.hour, options, onchange, help }));
  }

  const read = () => api("me/daily/reminder", { token: connection.token, signal });
  const { refresh } = keepFresh({ read, draw, everyMs: 300_000 }, signal);
  connection.whenOnline(refresh, signal);
  return element;
}
