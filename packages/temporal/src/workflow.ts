import { ActivityCancellationType, ActivityFailure, proxyActivities, TimeoutFailure } from "@temporalio/workflow";
import type { Ticket } from "./protocol.ts";

const MOST_OFFERS = 5;

/**
 * One attempt at one task. Whether there is another is for aw to say, so Temporal never repeats it. But Temporal counts
 * an activity as started before a worker has heard of it, and can lose it on the way. That one is offered again.
 */
export async function awRun(ticket: Ticket): Promise<void> {
  const { carryOut } = proxyActivities<{ carryOut(ticket: Ticket): Promise<void> }>({
    // The run has time limits of its own, and Temporal wants one.
    startToCloseTimeout: "365 days",
    heartbeatTimeout: ticket.lostAfterMs,
    retry: { maximumAttempts: 1 },
    cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
  });
  for (let offers = 1; ; offers++) {
    try {
      return await carryOut(ticket);
    } catch (error) {
      if (offers === MOST_OFFERS || !wasNeverBegun(error)) throw error;
    }
  }
}

/** A worker begins only once Temporal has recorded a heartbeat with its name. */
const wasNeverBegun = (error: unknown) =>
  error instanceof ActivityFailure && error.cause instanceof TimeoutFailure && !error.cause.lastHeartbeatDetails;
