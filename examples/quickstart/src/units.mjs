/** Converts between two units, given each unit's size. */
export function conv(sizes, amount, from, to) {
  for (const unit of [from, to]) if (!(unit in sizes)) throw new RangeError(`Unknown unit: ${unit}`);
  return (amount * sizes[from]) / sizes[to];
}
