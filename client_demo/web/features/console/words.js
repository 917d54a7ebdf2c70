// The screen admin/words: the words that are refused in names and titles.

import { errorText } from "../../app/errors.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, field, panel, submitting } from "../../ui/controls.js";
import { toast } from "../../ui/toast.js";
import { screen } from "./parts.js";
import { admin } from "./session.js";

const t = translator("words");

/** @param {import("../../app/router.js").Page} page */
export async function show(page) {
  const list = h("div", { class: "stack" });
  const typed = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "none" });
  const tried = h("input", { maxlength: 80, autocomplete: "off", spellcheck: "false" });

  /** @param {{words: string[]}} answer */
  const draw = ({ words }) =>
    fill(
      list,
      h("h2", null, t("count", { n: words.length })),
      h("div", { class: "row" }, words.map(chip)),
      words.length > 0 && h("p", null, h("a", { href: "admin/words/names" }, t("inUse"))),
    );
  /** Gives the length of the list. @param {object} body */
  const change = async (body) => {
    const answer = await admin("words", { method: "POST", body });
    draw(answer);
    return answer.words.length;
  };
  /** @param {string} word */
  const chip = (word) => {
    const onclick = async () => {
      await change({ remove: word });
      toast(t("removed", { word }));
      typed.focus({ preventScroll: true });
    };
    const element = button(word, { icon: "close", size: "small", onclick });
    element.ariaLabel = t("remove", { word });
    return element;
  };
  const add = async () => {
    const before = (await admin("words")).words.length;
    const n = (await change({ add: typed.value })) - before;
    typed.value = "";
    return n > 0 ? t("added", { n }) : t("addedNone");
  };
  const check = async () => {
    const { match } = await admin("words", { query: { text: tried.value } });
    return match ? t("refused", { word: match }) : t("allowed");
  };

  draw(await admin("words", { signal: page.signal }));
  screen(
    page,
    t("title"),
    h("p", { class: "soft" }, t("help")),
    h(
      "div",
      { class: "columns" },
      form(field(t("add"), typed, t("addHelp")), t("addButton"), add),
      form(field(t("try"), tried), t("tryButton"), check),
    ),
    panel("", list),
  );
}

/** @param {HTMLElement} control @param {string} label @param {() => Promise<string>} send gives what to say */
function form(control, label, send) {
  const said = h("p", { role: "status" });
  const onsubmit = submitting(async () => {
    said.textContent = await send().catch(errorText);
  });
  return h(
    "form",
    { class: "panel stack", onsubmit },
    control,
    h("div", { class: "row" }, button(label, { submit: true }), said),
  );
}
