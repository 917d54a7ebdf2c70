// What surrounds every page: the header, the footer and the state of the link.

import { fill, h } from "../dom.js";
import { language, translator } from "../i18n.js";
import { LANGUAGES } from "../languages/index.js";
import { busyWhile, button } from "../ui/controls.js";
import { ignoreDoubleTaps } from "../ui/double-tap.js";
import { icon, logo } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { api } from "./api.js";
import { connection } from "./connection.js";
import { askName, showPreferences } from "./dialogs.js";
import { errorText } from "./errors.js";
import { contributed, features } from "./features.js";
import { setPreference } from "./preferences.js";
import { restartNotice } from "./restart-notice.js";
import { site, url } from "./site.js";

const t = translator("app");

/** A link that is back within this time was never worth a mention. */
const BLINK_MS = 700;

/** @returns {import("./router.js").Frame} */
export function buildFrame() {
  const header = h("header", { class: "site-header on-felt" });
  const main = h("main", { class: "site-main", tabindex: -1 });
  const footer = h("footer", { class: "site-footer" });
  const draw = () => {
    fill(header, drawHeader(main));
    fill(footer, drawFooter());
  };
  document.body.append(restartNotice(), linkState(), header, main, footer);
  ignoreDoubleTaps();
  document.addEventListener("languagechange", draw);
  connection.on("welcome", draw);
  connection.on("forgotten", () => toast(errorText({ code: "bad_token" })));
  connection.on("preparing", tellPreparing);
  return {
    main,
    setMode(mode) {
      document.documentElement.dataset.frame = mode;
      if (mode !== "bare") connection.start();
      draw();
    },
  };
}

function tellPreparing() {
  const wait = new AbortController();
  toast(t("preparing"), { signal: wait.signal });
  for (const type of ["room", "error", "state"]) connection.on(type, () => wait.abort(), wait.signal);
}

/** @param {HTMLElement} main */
function drawHeader(main) {
  const learn = { order: 0, href: "learn", label: () => t("learn") };
  const links = [...contributed("links").filter(({ when }) => !when || when()), learn];
  const [own] = contributed("account");
  const here = (/** @type {string} */ href) => `${location.origin}${location.pathname}/`.startsWith(`${url(href)}/`);
  /** @param {import("./features.js").NavLink} link */
  const drawLink = ({ order, href = "", label, run }) =>
    run
      ? h("button", { type: "button", "data-key": `run-${order}`, onclick: busyWhile(run) }, label())
      : h("a", { href, "data-key": href, "aria-current": here(href) && "page" }, label());
  const name = connection.me?.name;
  return h(
    "div",
    { class: "site-bar" },
    h("button", { type: "button", class: "skip", onclick: () => main.focus() }, t("skip")),
    h("a", { class: "brand", href: "./", "data-key": "home" }, logo(), h("span", { dir: "auto" }, site.name)),
    h("nav", { class: ["site-nav", links.length > 1 && "is-long"], "aria-label": t("pages") }, links.map(drawLink)),
    own && h("div", { class: "site-own" }, drawLink(own)),
    features.map(({ header }) => header?.()),
    name &&
      h(
        "button",
        { type: "button", class: "whoami", "data-key": "name", "aria-label": t("you", { name }), onclick: askName },
        icon("person"),
        h("bdi", null, name),
      ),
    button(t("preferences"), { icon: "sliders", iconOnly: true, kind: "quiet", key: "look", onclick: showPreferences }),
  );
}

function drawFooter() {
  const languages = Object.entries(LANGUAGES).map(([lang, name]) =>
    h(
      "button",
      {
        type: "button",
        lang,
        "data-key": lang,
        "aria-pressed": lang === language(),
        onclick: () => setPreference("language", lang),
      },
      name,
    ),
  );
  // In a new tab, as the visitor may be in a lobby or in another site's frame.
  const link = (/** @type {string} */ key, /** @type {string | null} */ href) =>
    href && h("a", { href, target: "_blank", "data-key": key }, t(key));
  return [h("div", null, link("rules", site.rules_url), link("privacy", site.privacy_url)), h("div", null, languages)];
}

function linkState() {
  const element = h("div", { class: "link-state", role: "status" });
  let timer = 0;
  let badOrigin = false;
  const draw = () => {
    if (connection.state === "banned") fill(element, h("p", null, errorText({ code: "banned" })));
    else if (connection.state !== "offline") fill(element);
    else if (badOrigin) {
      fill(element, h("p", null, h("span", null, t("badOrigin"), h("br"), `--public-url ${url("")}`)));
    } else {
      const retry = h("button", { type: "button", onclick: () => connection.retry() }, t("retry"));
      fill(element, h("p", null, h("span", { class: "spinner" }), t("reconnecting"), retry));
    }
  };
  connection.on("state", (state) => {
    clearTimeout(timer);
    document.documentElement.dataset.link = state;
    if (state === "offline") timer = window.setTimeout(draw, BLINK_MS);
    else draw();
  });
  // A browser does not say why a socket was refused, so a page that has never got through asks the server.
  connection.on("state", async (state) => {
    if (state !== "offline" || connection.me) return;
    const answer = await api("site", { query: { origin: location.origin } }).catch((error) => error);
    badOrigin = answer.code === "bad_origin";
    if (badOrigin) draw();
  });
  document.addEventListener("languagechange", draw);
  return element;
}
