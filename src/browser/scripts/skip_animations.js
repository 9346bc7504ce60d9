/* exported skipAnimations */

/** Waits for the frame in which a page draws a move, and ends what that has set going. A longer animation may be a clock. */
async function skipAnimations() {
  const LONGEST_MS = 700;
  // A window that is hidden gets no frames.
  const frame = () => new Promise((resolve) => [window.requestAnimationFrame(resolve), window.setTimeout(resolve, 50)]);
  // The end of one may begin the next, as a tile appears once the others have slid.
  for (let step = 0; step < 4; step++) {
    await frame();
    const running = document.getAnimations().filter((own) => own.playState === "running" && Number(own.effect.getComputedTiming().endTime) <= LONGEST_MS);
    if (running.length === 0) break;
    running.forEach((own) => own.finish());
  }
}
