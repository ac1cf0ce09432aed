// Starts the app, and stands by for what it cannot do for itself once it has crashed.
import init, { start, launch } from "./retile-site.js";

const crash = document.getElementById("crash");
crash.addEventListener("close", () => location.reload());

/** @param {unknown} cause */
function showCrash(cause) {
  if (crash.open) return;
  document.getElementById("crash-cause").textContent = String(cause);
  crash.showModal();
}

async function fetchModule() {
  const response = await fetch("retile-site_bg.wasm");
  if (!response.ok) throw new Error(`the host answered ${response.status} for ${response.url}`);
  return response;
}

try {
  await init({ module_or_path: await fetchModule() });
  start(showCrash);
  // A trap that is no panic, such as running out of memory, bypasses the panic hook.
  const onTrap = (error) => error instanceof WebAssembly.RuntimeError && showCrash(error);
  addEventListener("error", (event) => onTrap(event.error));
  addEventListener("unhandledrejection", (event) => onTrap(event.reason));
  window.launchQueue?.setConsumer(async ({ files }) => {
    if (files.length > 0) launch(await Promise.all(files.map((handle) => handle.getFile())));
  });
} catch (error) {
  showCrash(error instanceof WebAssembly.CompileError ? `the app arrived damaged (${error.message})` : error);
}

// Without a service worker, as over plain HTTP, the site still works while online.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
