// What to tell a player about each error code.

import { language, translator } from "../i18n.js";

/** The server said no, or could not be asked. */
export class Refusal extends Error {
  /**
   * @param {string} code the server's, or `offline`, or `cancelled`
   * @param {string} [message] the server's own words
   * @param {number} [status] of an HTTP answer
   */
  constructor(code, message = "", status = undefined) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** Codes that say nothing against the request: the same one may work in a moment. */
export const PASSING = new Set(["unavailable", "rate_limited", "server_full", "internal"]);

const t = translator({
  en: {
    offline: "The server cannot be reached. Check your connection and try again.",
    unavailable: "The server cannot save games just now. Try again in a moment.",
    bad_message: "The server did not accept that.",
    bad_token: "This server no longer knows you, so you are here as a new guest.",
    banned: "This site has shut you out.",
    no_such_room: "No room has that code. It may be mistyped, or the lobby may have expired.",
    room_full: "There is no free seat in this room.",
    not_in_room: "You are no longer in this room.",
    not_host: "Only the host can do that.",
    not_allowed: "That cannot be done now.",
    not_racing: "Your race is over.",
    removed: "The host removed you, or started without you.",
    replaced: "You are now playing in another tab or on another device.",
    too_many_actions: "This game has reached the limit on moves.",
    rate_limited: "That was too much at once. Wait a moment and try again.",
    no_deal: "No winnable deal was ready in time. Try again in a moment.",
    server_full: "The server is full. Try again in a few minutes.",
    sign_in_first: "Sign in on this site to play ranked games.",
    name_locked: "Your name was set by this site, and cannot be changed here.",
    unknown: "Something went wrong.",
  },
  nb: {
    offline: "Får ikke kontakt med serveren. Sjekk nettet og prøv igjen.",
    unavailable: "Serveren får ikke lagret spill akkurat nå. Prøv igjen om litt.",
    bad_message: "Serveren godtok ikke det.",
    bad_token: "Serveren kjenner deg ikke lenger, så du er her som ny gjest.",
    banned: "Du er utestengt fra dette nettstedet.",
    no_such_room: "Ingen rom har den koden. Den kan være feilskrevet, eller lobbyen kan ha utløpt.",
    room_full: "Det er ingen ledig plass i dette rommet.",
    not_in_room: "Du er ikke lenger i dette rommet.",
    not_host: "Det kan bare verten gjøre.",
    not_allowed: "Det går ikke nå.",
    not_racing: "Løpet ditt er over.",
    removed: "Verten fjernet deg eller startet uten deg.",
    replaced: "Du spiller nå i en annen fane eller på en annen enhet.",
    too_many_actions: "Dette spillet har nådd grensen for antall trekk.",
    rate_limited: "Det ble for mye på en gang. Vent litt og prøv igjen.",
    no_deal: "Ingen kabal som går opp, ble klar i tide. Prøv igjen om litt.",
    server_full: "Serveren er full. Prøv igjen om noen minutter.",
    sign_in_first: "Logg inn på nettstedet for å spille rangerte spill.",
    name_locked: "Navnet ditt er satt av nettstedet og kan ikke endres her.",
    unknown: "Noe gikk galt.",
  },
  da: {
    offline: "Der er ingen forbindelse til serveren. Tjek nettet, og prøv igen.",
    unavailable: "Serveren kan ikke gemme spil lige nu. Prøv igen om lidt.",
    bad_message: "Serveren godtog ikke det.",
    bad_token: "Serveren kender dig ikke længere, så du er her som ny gæst.",
    banned: "Du er udelukket fra dette websted.",
    no_such_room: "Intet rum har den kode. Den kan være tastet forkert, eller lobbyen kan være udløbet.",
    room_full: "Der er ingen ledig plads i dette rum.",
    not_in_room: "Du er ikke længere i dette rum.",
    not_host: "Det kan kun værten gøre.",
    not_allowed: "Det kan ikke lade sig gøre nu.",
    not_racing: "Dit løb er slut.",
    removed: "Værten fjernede dig eller startede uden dig.",
    replaced: "Du spiller nu i en anden fane eller på en anden enhed.",
    too_many_actions: "Dette spil har nået grænsen for antal træk.",
    rate_limited: "Det var for meget på én gang. Vent lidt, og prøv igen.",
    no_deal: "Ingen kabale, der går op, blev klar i tide. Prøv igen om lidt.",
    server_full: "Serveren er fuld. Prøv igen om nogle minutter.",
    sign_in_first: "Log ind på webstedet for at spille rangerede spil.",
    name_locked: "Dit navn er fastsat af webstedet og kan ikke ændres her.",
    unknown: "Noget gik galt.",
  },
});

/** Codes with many causes, where only the server's English sentence names the one at hand. */
const BROAD = new Set(["bad_message", "not_allowed"]);

/**
 * A sentence for a `Refusal`, an `error` message or anything thrown.
 * @param {any} error
 */
export function errorText(error) {
  const code = String(error?.code ?? "unknown");
  const cause = typeof error?.code === "string" ? String(error.message ?? "") : "";
  const known = t(code) !== code;
  if (!cause || (known && !BROAD.has(code))) return t(known ? code : "unknown");
  return language() === "en" ? cause : `${t(known ? code : "unknown")} (${cause})`;
}
