// Projects in IndexedDB: a record for each, and its parts under [id, name]. A save is one transaction,
// so a crash leaves the save before it whole.

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @param {IDBRequest} request */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("retile", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("projects", { keyPath: "id" });
    request.result.createObjectStore("parts");
  };
  const database = await result(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/** @param {IDBTransactionMode} mode
 * @param {(projects: IDBObjectStore, parts: IDBObjectStore) => Promise<unknown>} work */
async function transact(mode, work) {
  const database = await (connection ??= connect()).catch((error) => {
    connection = undefined;
    throw error;
  });
  const transaction = database.transaction(["projects", "parts"], mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const worked = work(transaction.objectStore("projects"), transaction.objectStore("parts")).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([worked, ended]))[0];
}

const partsOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** Resolves to false, writing nothing, unless the stored revision is `expected` (0 for none): another tab
 * has then saved or deleted the project.
 * @param {string} json @param {number} expected @param {[string, Uint8Array][]} write @param {string[]} remove */
export function saveProject(json, expected, write, remove) {
  const record = JSON.parse(json);
  return transact("readwrite", async (projects, parts) => {
    if (((await result(projects.get(record.id)))?.revision ?? 0) !== expected) return false;
    for (const name of remove) parts.delete([record.id, name]);
    // A large value is stored faster as a blob, and may exceed the size limit otherwise.
    for (const [name, bytes] of write) parts.put(bytes.length > 1 << 20 ? new Blob([bytes]) : bytes, [record.id, name]);
    projects.put(record);
    return true;
  });
}

/** @param {string} id @returns {Promise<[string, [string, Uint8Array][]] | null>} */
export async function loadProject(id) {
  const [record, keys, values] = await transact("readonly", (projects, parts) =>
    Promise.all([projects.get(id), parts.getAllKeys(partsOf(id)), parts.getAll(partsOf(id))].map(result)),
  );
  const bytes = async (value) => (value instanceof Blob ? new Uint8Array(await value.arrayBuffer()) : value);
  const parts = await Promise.all(keys.map(async ([, name], index) => [name, await bytes(values[index])]));
  return record ? [JSON.stringify(record), parts] : null;
}

/** @returns {Promise<string>} */
export async function listProjects() {
  const records = await transact("readonly", (projects) => result(projects.getAll()));
  return JSON.stringify(records.sort((a, b) => b.saved - a.saved));
}

/** @param {string} id */
export function deleteProject(id) {
  return transact("readwrite", async (projects, parts) => {
    projects.delete(id);
    parts.delete(partsOf(id));
  });
}

/** @param {number} milliseconds */
export function describeTime(milliseconds) {
  return new Date(milliseconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
