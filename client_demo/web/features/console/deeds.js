// The buttons for what an operator can do to a player, on any screen that names one.

import { downloadJson } from "../../app/download.js";
import { navigate } from "../../app/router.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { field, toggle } from "../../ui/controls.js";
import { deedButton, wordsOf } from "./parts.js";

const t = translator("console");

/** @param {{player: string, name: string}} who */
export function renameButton({ player, name }) {
  const more = () => {
    const input = h("input", { required: true, autocomplete: "off", spellcheck: "false" });
    let lock = true;
    const onchange = (/** @type {boolean} */ value) => {
      lock = value;
    };
    return {
      fields: [field(t("rename.name"), input), toggle({ label: t("rename.lock"), value: lock, onchange })],
      body: () => ({ name: input.value, lock }),
    };
  };
  return deedButton({ ...wordsOf("rename", { name }), path: `players/${player}/rename`, more, mild: true });
}

/** @param {string} code of a rated match */
export function voidButton(code) {
  return deedButton({ ...wordsOf("void", { code }), path: `matches/${code}/void` });
}

/** For one who is banned, it unbans. @param {{player: string, name: string, banned?: boolean}} who */
export function banButton({ player, name, banned }) {
  const deed = banned ? "unban" : "ban";
  return deedButton({ ...wordsOf(deed, { name }), path: `players/${player}/${deed}`, mild: banned });
}

/** For acting on a player's request to see or delete their data. @param {{player: string, name: string}} who */
export function dataButtons({ player, name }) {
  return [
    deedButton({
      ...wordsOf("export", { name }),
      path: `players/${player}/export`,
      afterwards: (data) => downloadJson(`spider-race-${player}.json`, data),
      mild: true,
    }),
    deedButton({
      ...wordsOf("delete", { name }),
      path: `players/${player}/delete`,
      afterwards: () => navigate("admin/log", { replace: true }),
    }),
  ];
}

/** @param {string} round @param {{player: string, name: string}} racer @param {string} deed `remove` or `restore` */
export function entryButton(round, { player, name }, deed) {
  return deedButton({
    ...wordsOf(deed, { name }),
    path: `rounds/${round}/${player}/${deed}`,
    mild: deed === "restore",
  });
}
