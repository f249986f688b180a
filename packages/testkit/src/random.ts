/** A repeatable source of random choices. `AW_TEST_SEED` picks another sequence. */
export function seeded(seed) {
  let state = (seed + Number(process.env.AW_TEST_SEED ?? 0)) >>> 0;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 16), 0x45d9f3b) >>> 0) / 2 ** 32;
  };
  const int = (below) => Math.floor(next() * below);
  return { next, int, pick: (items) => items[int(items.length)] };
}
