// The autosave database as plain JSON, with each part's bytes in base64.

/** @typedef {{ version: number, projects: object[], parts: [[string, string], string][] }} Dump */

/** @param {import("@playwright/test").Page} page @returns {Promise<Dump>} */
export function dumpStore(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("retile"));
    const store = (name) => database.transaction(name).objectStore(name);
    const [projects, keys, values] = await Promise.all([store("projects").getAll(), store("parts").getAllKeys(), store("parts").getAll()].map(done));
    database.close();
    const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return { version: database.version, projects, parts: keys.map((key, index) => [key, base64(values[index])]) };
  });
}

/** Makes the database as the first release did. The page must be one of the site's other than the app.
 * @param {import("@playwright/test").Page} page @param {Dump} dump */
export function restoreStore(page, dump) {
  return page.evaluate(({ version, projects, parts }) => {
    const request = indexedDB.open("retile", version);
    request.onupgradeneeded = () => {
      const stores = [request.result.createObjectStore("projects", { keyPath: "id" }), request.result.createObjectStore("parts")];
      for (const record of projects) stores[0].put(record);
      for (const [key, text] of parts) stores[1].put(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)), key);
    };
    return new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
  }, dump);
}
