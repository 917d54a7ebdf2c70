import { connection } from "../../app/connection.js";
import { framed } from "../../app/framing.js";
import { orReload } from "../../app/reachable.js";
import { site } from "../../app/site.js";
import { translator } from "../../i18n.js";

const t = translator("signin");

/** Loaded only in a frame, on a server that takes JWTs. */
const host = site.jwt && framed ? orReload(import("./host.js")) : undefined;
const login = () => orReload(import("./login.js"));

/** @type {string | undefined} the player for whom the offer of a recovery code has been looked into */
let considered;

function offerCode() {
  const { me } = connection;
  if (!me || me.has_account || me.player === considered) return;
  considered = me.player;
  import("./recovery.js").then(({ offer }) => offer(me.token)).catch(() => (considered = undefined));
}

// A player has something to lose once they have a ranked result or a cleared deal, or a part in an event.
connection.on("room", (/** @type {import("../../../js/types.js").Room} */ room) => {
  const seat = room.players.find(({ player }) => player === connection.me?.player);
  if (room.phase === "finished" && seat && (room.ranked || seat.status === "won")) offerCode();
});
connection.on("event", (event) => (event.me?.entered || event.host === connection.me?.player) && offerCode());
connection.on("error", async ({ code }) => code === "sign_in_first" && !host && (await login()).showTheWay());

/** @type {import("../../app/features.js").Feature} */
export const signin = {
  routes: [
    { path: "signin", load: () => import("./login.js") },
    { path: "recover", load: () => import("./recover.js") },
  ],
  links: [
    {
      order: 5,
      when: () => site.oidc && !framed && connection.me && !connection.me.signed_in,
      label: () => t(connection.me?.has_account ? "signInAgain" : "signIn"),
      run: async () => (await login()).signIn(),
    },
    {
      order: 6,
      when: () => site.oidc && !framed && connection.me?.has_account,
      label: () => t("signOut"),
      run: async () => (await login()).signOut(),
    },
  ],
  account: [{ order: 20, label: () => t("haveCode"), href: "recover" }],
  profile: () => import("./recovery.js"),
  hello: async () => (await host)?.credentials(),
  helloRefused: async (error) => (await host)?.refused(error),
};
