const css = ["features/replay/replay.css"];

/** @type {import("../../app/features.js").Feature} */
export const replay = {
  routes: [
    {
      path: "replay/:code",
      load: () => import("./page.js"),
      css: ["table/table.css", "features/replay/chart.css", ...css],
    },
    { path: "ghost/:code/:player", load: () => import("./ghost.js"), css },
  ],
  room: () => import("./room.js"),
};
