import { site } from "../../app/site.js";

/** Loaded only in a frame, on a server that takes JWTs. */
const host = site.jwt && window.parent !== window ? import("./host.js") : undefined;

/** @type {import("../../app/features.js").Feature} */
export const signin = {
  hello: async () => (await host)?.credentials(),
  helloRefused: async (error) => (await host)?.refused(error),
};
