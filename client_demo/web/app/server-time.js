// The server's clock, followed with the monotonic timer, so that a wrong or changing device clock does not matter.

let offset = Date.now() - performance.now();
let doubt = Number.POSITIVE_INFINITY;
/** @type {number[]} */
let roundTrips = [];

/** The lesser of the last two, in ms, since one answer can wait behind the server's other work. */
export function roundTrip() {
  return roundTrips.length ? Math.min(...roundTrips) : 0;
}

/** Milliseconds since the Unix epoch, on the server's clock. */
export function serverNow() {
  return performance.now() + offset;
}

/**
 * Takes one reading. The quickest round trip is the surest, but one that contradicts the estimate replaces it:
 * the monotonic timer stands still while some devices sleep.
 * @param {number} now what the server said
 * @param {number} askedAt `performance.now()` when it was asked
 */
export function readServerTime(now, askedAt) {
  const half = (performance.now() - askedAt) / 2;
  roundTrips = [...roundTrips.slice(-1), 2 * half];
  const reading = now - (askedAt + half);
  if (half <= doubt || Math.abs(reading - offset) > half + doubt) {
    offset = reading;
    doubt = half;
  }
}
