import { setTimeout as sleep } from "node:timers/promises";
import { describe, log } from "./messages";

const PAUSE_MILLISECONDS = 150;

/** Turns a burst of triggers into runs that never overlap, the last of which starts after the last trigger. */
export function refresher(refresh: () => Promise<unknown>): () => void {
  let wanted = false;
  let running = false;
  return async () => {
    wanted = true;
    if (running) {
      return;
    }
    running = true;
    while (wanted) {
      await sleep(PAUSE_MILLISECONDS);
      wanted = false;
      // Nobody asked for a refresh, so its failure is for the log.
      await refresh().catch((error) => log.warn(describe(error)));
    }
    running = false;
  };
}
