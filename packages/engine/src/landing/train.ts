import type { Commit } from "@aw/worktree";

/** A result put on a commit, not yet judged. */
export interface Coupling<Verdict> {
  /** What the tip becomes if it lands. */
  readonly commit: Commit;
  /** Judges `commit` as it stands. Undefined if `signal` cut that short. */
  judge(signal: AbortSignal): Promise<Verdict | undefined>;
}

/** A result that wants to land. Only `settle` may have a lasting effect, since the rest may be done in vain. */
export interface Passenger<Verdict> {
  couple(onto: Commit): Promise<Coupling<Verdict>>;
  /** Acts on a verdict that was reached on the tip as it is now. Nothing else moves the tip meanwhile. */
  settle(verdict: Verdict): Promise<void>;
}

type Verdict = { readonly lands: boolean };

/** One go at judging a car on the commit that those ahead of it are expected to leave. */
interface Trial {
  readonly onto: Commit;
  readonly controller: AbortController;
  /** The commit that it is expected to leave in turn. */
  leaves?: Commit;
  settle?: () => Promise<void>;
}

/** A passenger, or work that needs the tip to itself. */
type Load = Passenger<Verdict> | (() => Promise<void>);

interface Car {
  readonly load: Load;
  trial?: Trial;
  /** Resolves when none of its trials is running. */
  idle: Promise<unknown>;
  state: "riding" | "settling" | "leaving";
  /** Does its last act, and takes it off the train. */
  finish(act: () => Promise<void>): void;
}

/**
 * Lands results on one tip in order of arrival, and judges the first `width` at once, each on top of those ahead of it.
 * A verdict counts only if it was reached on the very commit that is the tip when the car's turn comes. So the outcome
 * is that of landing them one by one, and a wrong guess costs only time.
 */
export class Train<Tip extends { readonly commit: Commit }> {
  readonly #cars = new Set<Car>();

  constructor(
    readonly tip: Tip,
    public width: number,
  ) {}

  get isEmpty(): boolean {
    return this.#cars.size === 0;
  }

  /** Resolves once the passenger is settled. If `signal` aborts before its turn, it gets off unsettled. */
  ride<V extends Verdict>(passenger: Passenger<V>, signal: AbortSignal): Promise<void> {
    return this.#board(signal, passenger);
  }

  /** Runs `work` in its turn, with the tip to itself. It can land results through the train that it is given. */
  alone(signal: AbortSignal, work: (train: Train<Tip>) => Promise<void>): Promise<void> {
    return this.#board(signal, () => work(new Train(this.tip, this.width)));
  }

  #board(signal: AbortSignal, load: Load): Promise<void> {
    if (signal.aborted) return Promise.resolve();
    return new Promise((resolve, reject) => {
      const getOff = () => this.#leave(car, () => Promise.resolve());
      const car: Car = {
        load,
        idle: Promise.resolve(),
        state: "riding",
        finish: (act) => {
          signal.removeEventListener("abort", getOff);
          act()
            .then(resolve, reject)
            .finally(() => {
              this.#cars.delete(car);
              this.#move();
            });
        },
      };
      signal.addEventListener("abort", getOff);
      this.#cars.add(car);
      this.#move();
    });
  }

  /** Settles the first car if it can be, and starts anew each trial that rests on a wrong guess. */
  #move(): void {
    let onto: Commit | undefined = this.tip.commit;
    let place = 0;
    for (const car of this.#cars) {
      if (!onto || place >= this.width || car.state === "leaving") return;
      if (car.state === "riding") {
        const { load } = car;
        if ("couple" in load && car.trial?.onto.id !== onto.id) this.#try(car, load, onto);
        const act = "couple" in load ? car.trial?.settle : load;
        if (act && place === 0) {
          car.state = "settling";
          car.finish(act);
        }
      }
      onto = car.trial?.leaves;
      place++;
    }
  }

  #try(car: Car, passenger: Passenger<Verdict>, onto: Commit): void {
    car.trial?.controller.abort("interrupt");
    const trial: Trial = { onto, controller: new AbortController() };
    const { signal } = trial.controller;
    const earlier = car.idle;
    const run = async () => {
      const { commit, judge } = await passenger.couple(onto);
      trial.leaves = commit;
      this.#move();
      // The processes of one result's trials bear the same mark, so ending the last trial would end this one too.
      await earlier;
      const verdict = signal.aborted ? undefined : await judge(signal);
      if (!verdict) return;
      trial.leaves = verdict.lands ? commit : onto;
      trial.settle = () => passenger.settle(verdict);
      this.#move();
    };
    car.trial = trial;
    car.idle = Promise.all([earlier, run().catch((error) => this.#leave(car, () => Promise.reject(error)))]);
  }

  #leave(car: Car, outcome: () => Promise<void>): void {
    if (car.state !== "riding") return;
    car.state = "leaving";
    car.trial?.controller.abort("interrupt");
    car.finish(() => car.idle.then(outcome));
  }
}
