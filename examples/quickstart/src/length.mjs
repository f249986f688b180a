import { conv } from "./units.mjs";

export const length = (amount, from, to) => conv({ m: 1, km: 1000, mi: 1609.344 }, amount, from, to);
