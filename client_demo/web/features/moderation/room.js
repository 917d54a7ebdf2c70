// In a lobby and on the result screen: the way to report someone else in the room.

import { reportButton } from "../../ui/report.js";
import { slot } from "../../ui/slot.js";

export const hooks = [{ lobbyPanel: panel, resultPanel: panel }];

/** @param {import("../../app/features.js").RoomView} view */
function panel(view) {
  const place = slot(view.signal);
  const draw = () => {
    const { players, phase, code } = view.room;
    const names = players.map(({ player, name }) => [player, name]);
    place.show(names, () => reportButton({ players, room: phase === "finished" ? code : undefined }));
  };
  draw();
  view.onRoom(draw);
  return place.element;
}
