/** By subject: settles when the last act that was asked for has ended. Its failure is its own caller's to hear of. */
const lastTurns = new WeakMap<object, Promise<unknown>>();

/** Runs `act` once the earlier acts on the same `subject` have ended, however they did. */
export function inTurn<T>(subject: object, act: () => Promise<T>): Promise<T> {
  const turn = (lastTurns.get(subject) ?? Promise.resolve()).then(act, act);
  lastTurns.set(subject, turn);
  return turn;
}
