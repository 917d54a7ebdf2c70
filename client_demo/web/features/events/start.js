// Asking when an event, or its next season, is to start.

import { serverNow } from "../../app/server-time.js";
import { translator } from "../../i18n.js";
import { field } from "../../ui/controls.js";

const t = translator("events");

/** A tournament is first set for a full hour that leaves at least half an hour to send the link. */
const NOTICE_MS = 90 * 60_000;

/** As a `datetime-local` input writes it. Empty means at once. @param {import("./data.js").Form} form */
export function offeredStart(form) {
  if (form !== "tournament") return "";
  const hour = new Date(serverNow() + NOTICE_MS);
  hour.setMinutes(0, 0, 0);
  return localTime(hour.getTime());
}

/** For a `datetime-local` input. @param {number} instant */
export function localTime(instant) {
  return new Date(instant - 60_000 * new Date(instant).getTimezoneOffset()).toISOString().slice(0, 16);
}

/** @param {HTMLElement} input */
export function startField(input) {
  const { timeZone: zone } = Intl.DateTimeFormat().resolvedOptions();
  return field(t("starts"), input, t("startsHelp", { zone }));
}

/** The input has no seconds, so this very minute is still to come. @param {string} when */
export function startFault(when) {
  return when && Date.parse(when) < serverNow() - 60_000 ? t("pastTime") : "";
}

/** For `opens_at`. @param {string} when */
export function startInstant(when) {
  return Date.parse(when) > serverNow() ? Date.parse(when) : undefined;
}
