// The page's end of www/export-worker.js.

/** The build that this page was loaded from. The worker is fetched later, and may come from a newer one. */
const BUILD = "@BUILD@";

/** `done` gives the worker's answer; "unavailable" if it could not start, and "cancelled" after `cancel`.
 * @param {WebAssembly.Module} module @param {{ parts: { bytes: Uint8Array }[] }} request Its parts are handed over.
 * @param {(share: number) => void} progress
 * @returns {{ done: Promise<object | "unavailable" | "cancelled">, cancel: () => void }} */
export function startWorker(module, request, progress) {
  const worker = new Worker("export-worker.js", { type: "module" });
  let cancel;
  const done = new Promise((resolve, reject) => {
    cancel = () => resolve("cancelled");
    worker.onerror = (event) => {
      event.preventDefault();
      resolve("unavailable");
    };
    worker.onmessage = ({ data }) => {
      if (data.unavailable) resolve("unavailable");
      else if (data.error) reject(new Error(data.error));
      else if (data.answer) resolve(data.answer);
      else progress(data.share);
    };
  }).finally(() => {
    worker.onmessage = null;
    worker.terminate();
  });
  const handedOver = request.parts.map(({ bytes }) => bytes.buffer);
  worker.postMessage({ build: BUILD, module, request }, handedOver);
  return { done, cancel };
}
