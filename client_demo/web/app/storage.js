// Small values that outlive a reload. Where the browser withholds its storage, they ride in the history entry.

const PREFIX = "spider-race.";

/** @returns {Storage | undefined} */
function usable() {
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      window[name].setItem(`${PREFIX}probe`, "");
      window[name].removeItem(`${PREFIX}probe`);
      return window[name];
    } catch {
      // Withheld or full: try the next.
    }
  }
  return undefined;
}

const storage = usable();

/** @type {Record<string, string | undefined>} */
const carried = { ...history.state?.carried };

/** What each history entry of ours must hold. */
export function historyState() {
  return { carried };
}

/**
 * @param {string} key
 * @returns {any} undefined if there is none
 */
export function recall(key) {
  try {
    return JSON.parse(carried[key] ?? storage?.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value anything JSON can hold; undefined forgets the key
 */
export function remember(key, value) {
  const text = value === undefined ? undefined : JSON.stringify(value);
  delete carried[key];
  try {
    if (text === undefined) storage?.removeItem(PREFIX + key);
    else if (storage) storage.setItem(PREFIX + key, text);
    else carried[key] = text;
  } catch {
    carried[key] = text;
  }
  if (!storage || key in carried) history.replaceState(historyState(), "");
}
