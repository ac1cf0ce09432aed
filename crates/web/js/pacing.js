// What src/io/pacing.rs waits for between two slices.

/** Lets the browser draw and handle input. Unlike a timer, it is not slowed down when repeated or in a hidden tab.
 * @returns {Promise<void>} */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
