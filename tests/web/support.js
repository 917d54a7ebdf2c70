/** Positions drawn as text, and seeded deals. */

/** Each column is "2 9S 8S": a count of face-down cards, then the face-up ones. `?` is turning; the rest hold a king. */
export function table(columns, { stock = 5, runs = 0, rest = "0 KD" } = {}) {
  const parse = (text) => {
    const [down, ...up] = text.split(" ");
    return { down: Number(down), up: up.map((card) => (card === "?" ? null : card)) };
  };
  const all = Array.from({ length: 10 }, (_, at) => parse(columns[at] ?? rest));
  return { columns: all, stock, runs, collected: "S".repeat(runs) };
}

export const move = (source, target, count = 1) => ({ type: "move", source, target, count });

/** `run("K2", "S")` is the spades from king down to two. */
export function run(ranks, suit) {
  const order = "KQJT98765432A";
  return [...order.slice(order.indexOf(ranks[0]), order.indexOf(ranks[1]) + 1)].map((rank) => rank + suit).join(" ");
}

/** A function that gives a whole number below its argument. */
export function dice(seed) {
  let state = seed * 7919 + 1;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

export function layout(roll, suits = "S") {
  const pack = Array.from(
    { length: 104 },
    (_, at) => "A23456789TJQK"[at % 13] + suits[Math.floor(at / 13) % suits.length],
  );
  const draw = (length) => Array.from({ length }, () => pack.splice(roll(pack.length), 1)[0]);
  return {
    columns: Array.from({ length: 10 }, (_, at) => draw(at < 4 ? 6 : 5)),
    stock: Array.from({ length: 5 }, () => draw(10)),
  };
}
