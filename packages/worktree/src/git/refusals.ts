// Where this process looks or acts in git's place, git meets the same obstacle, and either copes or says what it is.

/** Passes over an error of the system's, and throws any other. */
export function declineOnSystemError(error: unknown): undefined {
  if (error instanceof Error && "code" in error) return undefined;
  throw error;
}

/** Undefined if the system refuses. */
export function unlessRefused<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch (error) {
    return declineOnSystemError(error);
  }
}
