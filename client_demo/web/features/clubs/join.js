// The page join/INVITE. Opening it joins nothing, so a link preview or a second device makes no member.

import { introduce, playingAs } from "../../app/dialogs.js";
import { navigate } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, homeButton, notice, panel, waiting } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { reportButton } from "../../ui/report.js";
import { post } from "./data.js";

const t = translator("clubs");

/** @param {import("../../app/router.js").Page} page */
export async function show({ root, params: { invite }, signal, setTitle }) {
  /** @param {any} error */
  function refused(error) {
    const text = { no_such_club: t("oldInvite"), removed: t("removed") }[/** @type {string} */ (error.code)];
    if (!text) throw error;
    setTitle(t("cannotJoin"));
    fill(root, notice(t("cannotJoin"), text, homeButton("primary")));
  }
  const enter = (/** @type {{code: string}} */ { code }) => navigate(`c/${code}`, { replace: true });
  const join = async () => (await introduce()) && post("/join", { invite }).then(enter, refused);

  fill(root, waiting(t("loading")));
  const club = await post("/look", { invite }).catch(refused);
  if (!club || signal.aborted) return;
  if (club.member) return enter(club);
  setTitle(club.name);
  const gains = Object.entries({ calendar: t("gainDaily"), trophy: t("gainMonth"), eye: t("gainSeen") });
  fill(
    root,
    h(
      "section",
      { class: "club-hero banner felt on-felt" },
      h("p", { class: "eyebrow" }, t("invited")),
      h("h1", null, h("bdi", null, club.name)),
      h("p", { class: "soft" }, t("memberCount", { n: club.members })),
      button(t("join"), { kind: "primary", size: "large", icon: "friends", onclick: join }),
      playingAs(signal),
    ),
    h(
      "div",
      { class: "page narrow" },
      panel(
        "",
        h(
          "ul",
          { class: "terms" },
          gains.map(([name, text]) => h("li", null, icon(name), text)),
        ),
      ),
      reportButton({ players: [], club: invite }),
    ),
  );
}
