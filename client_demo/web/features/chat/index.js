/** @type {import("../../app/features.js").Feature} */
export const chat = {
  panels: { club: async (signal, { code, host }) => host && (await import("./panel.js")).chatPanel(code, signal) },
};
