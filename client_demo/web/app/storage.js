// Small values that outlive a reload. Where the browser withholds its storage, they ride in the history entry.
// A frame that is asleep holds them in memory alone.

import { asleep, framed, whenAwake } from "./framing.js";

const BASE = new URL(document.baseURI).pathname;
/** Sites under two paths of one host share their storage. Version 1 had this prefix for them all. */
const ROOT = "spider-race.";
const PREFIX = BASE === "/" ? ROOT : `spider-race${BASE}:`;
/** What is never copied from one site to another. */
const PRIVATE = /token|name|signin/;

/** @returns {Storage | undefined} */
function usable() {
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      if (!framed) window[name].setItem(`${PREFIX}probe`, "");
      window[name].removeItem(`${PREFIX}probe`);
      return window[name];
    } catch {
      // Withheld or full: try the next.
    }
  }
  return undefined;
}

const storage = usable();

export const withheld = !storage;

whenAwake(() => {
  try {
    if (storage && !storage.getItem(`${PREFIX}version`)) takeOver(storage);
  } catch {
    // It is full. The next visit tries again.
  }
});

/** Version 1's token may be any site's on this host, so it stays on offer until a server knows it. @param {Storage} all */
function takeOver(all) {
  if (PREFIX === ROOT) {
    all.setItem(`${ROOT}token-1`, all.getItem(`${ROOT}token`) ?? "null");
    all.removeItem(`${ROOT}name`);
  } else {
    for (const key of Object.keys(all).filter((it) => it.startsWith(ROOT) && !PRIVATE.test(it))) {
      all.setItem(PREFIX + key.slice(ROOT.length), all.getItem(key) ?? "null");
    }
  }
  all.setItem(`${PREFIX}version`, "2");
}

function version1Key() {
  return storage?.getItem(`${ROOT}version`) ? `${ROOT}token-1` : `${ROOT}token`;
}

/** @returns {unknown} the token that version 1 left, if it may be this site's */
export function unclaimedToken() {
  return PREFIX === ROOT ? undefined : parse(storage?.getItem(version1Key()));
}

/** @param {string} token one that this site's server knows */
export function claimToken(token) {
  if (unclaimedToken() === token) storage?.removeItem(version1Key());
}

/** @param {string | null | undefined} text */
function parse(text) {
  try {
    return JSON.parse(text ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {Record<string, string | undefined>} */
const carried = { ...history.state?.carried };

if (asleep()) {
  whenAwake(() => {
    // Another frame may have woken first, and stored a guest.
    for (const key of Object.keys(carried)) remember(key, parse(storage?.getItem(PREFIX + key) ?? carried[key]));
  });
}

/** What each history entry of ours must hold. */
export function historyState() {
  return asleep() ? {} : { carried };
}

/**
 * @param {string} key
 * @returns {any} undefined if there is none
 */
export function recall(key) {
  return parse(carried[key] ?? storage?.getItem(PREFIX + key));
}

/**
 * @param {string} key
 * @param {unknown} value anything JSON can hold; undefined forgets the key
 */
export function remember(key, value) {
  const text = value === undefined ? undefined : JSON.stringify(value);
  if (asleep()) {
    carried[key] = text;
    return;
  }
  delete carried[key];
  try {
    if (text === undefined) storage?.removeItem(PREFIX + key);
    else if (storage) storage.setItem(PREFIX + key, text);
    else carried[key] = text;
  } catch {
    carried[key] = text;
  }
  if (!storage || key in carried) history.replaceState({ ...history.state, ...historyState() }, "");
}
