// The features that this site has. Each is a folder here; docs/programmers/browser.md says what its index.js may declare.

import { calendars } from "./calendars/index.js";
import { chat } from "./chat/index.js";
import { clubs } from "./clubs/index.js";
import { daily } from "./daily/index.js";
import { embed } from "./embed/index.js";
import { events } from "./events/index.js";
import { latecomers } from "./latecomers/index.js";
import { match } from "./match/index.js";
import { moderation } from "./moderation/index.js";
import { notices } from "./notices/index.js";
import { players } from "./players/index.js";
import { practice } from "./practice/index.js";
import { push } from "./push/index.js";
import { reactions } from "./reactions/index.js";
import { replay } from "./replay/index.js";
import { review } from "./review/index.js";
import { rivals } from "./rivals/index.js";
import { signin } from "./signin/index.js";
import { statistics } from "./statistics/index.js";
import { watch } from "./watch/index.js";

/** @type {import("../app/features.js").Feature[]} */
export const features = [
  clubs,
  daily,
  events,
  latecomers,
  rivals,
  statistics,
  match,
  practice,
  reactions,
  review,
  replay,
  players,
  watch,
  signin,
  embed,
  moderation,
  push,
  chat,
  calendars,
  notices,
];
