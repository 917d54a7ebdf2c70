/** @type {import("../../app/features.js").Feature} */
export const reactions = { room: () => import("./room.js"), roomCss: ["features/reactions/reactions.css"] };
