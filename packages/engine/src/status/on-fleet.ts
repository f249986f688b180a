import { dirname, join } from "node:path";
import type { Attempt } from "../store/attempt.ts";
import { inFlight } from "../store/in-flight.ts";
import { type Places, placesAt } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { readHistory } from "./read.ts";

/** The runs that a fleet has of a board and of its teams, whose boards are beside it. */
export function onFleet({ dir }: Places, progress: Progress | undefined): Attempt[] {
  const teams = [...(progress?.teams.values() ?? [])].map(({ board }) => placesAt(join(dirname(dir), board)));
  return [progress, ...teams.map((team) => readHistory(team).progress)].flatMap((one) => inFlight(one));
}
