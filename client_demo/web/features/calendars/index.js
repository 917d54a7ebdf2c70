const subscribing = () => import("./subscribe.js");

/** @type {import("../../app/features.js").Feature} */
export const calendars = {
  panels: {
    notices: async () => (await subscribing()).calendarPanel(),
    club: async (_, { code }) => (await subscribing()).calendarPanel(code),
  },
};
