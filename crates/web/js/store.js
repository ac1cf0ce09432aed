// Projects in IndexedDB: a record for each, and its parts under [id, name]. A save is one transaction,
// so a crash leaves the save before it whole. A large part goes on in pieces under [id, name, 1] and so on, because
// browsers limit the size of a value, and Safari's private windows refuse Blobs.

/** @typedef {{ name: string, bytes: Uint8Array }} Piece */
/** @typedef {{ id: string, revision: number, saved: number }} ProjectRecord */
/** @typedef {{ write: [name: string, pieces: Uint8Array[]][], remove: string[], gradual: boolean }} Changes */
/** @typedef {{ record: ProjectRecord, expected: number, changes: Changes }} Save */

/** The most pieces, each of up to a mebibyte, that one task writes or reads. */
const BATCH = 24;

/** @type {IDBDatabase | undefined} */
let database;
/** @type {Promise<void> | undefined} */
let connecting;
/** The saves that have been sent and have not ended. @type {Set<IDBTransaction>} */
const saving = new Set();
/** Carries the id of a project that was changed or deleted to the other tabs. @type {BroadcastChannel | undefined} */
let channel;
const otherTabs = () => (channel ??= new BroadcastChannel("retile-projects"));

/** @param {IDBRequest} request */
function result(request) {
  if (request.readyState === "done") return Promise.resolve(request.result);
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
  const opened = await result(request);
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  database = opened;
}

/** Once connected, `work` runs before this returns, which a page that is closing relies on.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(projects: IDBObjectStore, parts: IDBObjectStore) => Promise<T>} work @returns {Promise<T>} */
async function transact(mode, work) {
  if (!database) await (connecting ??= connect().finally(() => (connecting = undefined)));
  const transaction = database.transaction(["projects", "parts"], mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => saving.delete(transaction));
  const worked = work(transaction.objectStore("projects"), transaction.objectStore("parts")).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([worked, ended]))[0];
}

/** @param {string} id */
const partsOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @param {string} id @param {string} name */
const piecesOf = (id, name) => IDBKeyRange.bound([id, name], [id, name, []]);

/** Sends the requests that make some changes, one at each step.
 * @param {IDBObjectStore} parts @param {Save} save */
function* requests(parts, { record: { id }, expected, changes: { write, remove } }) {
  for (const name of remove) yield parts.delete(piecesOf(id, name));
  for (const [name, pieces] of write) {
    // The stored part may have more pieces than the new one.
    if (expected > 0) parts.delete(piecesOf(id, name));
    for (const [index, piece] of pieces.entries()) yield parts.put(piece, index ? [id, name, index] : [id, name]);
  }
}

/** Writes nothing unless the stored revision is `expected`: another tab has then saved or deleted the project.
 * @param {Save} save @returns {Promise<number>} The revision that it found, 0 for none. */
export async function saveProject(save) {
  const { record, expected } = save;
  let found = expected;
  await transact("readwrite", async (projects, parts) => {
    // Unless they are gradual, the writes wait for no answer, so that all of them are there for `commitSaves`.
    const stored = projects.get(record.id);
    let sent = 0;
    for (const request of requests(parts, save)) {
      if (save.changes.gradual && ++sent % BATCH === 0) await result(request);
    }
    projects.put(record);
    saving.add(projects.transaction);
    const revision = (await result(stored))?.revision ?? 0;
    if (revision !== expected && saving.delete(projects.transaction)) {
      found = revision;
      throw new Error("the revision differs");
    }
  }).catch((error) => {
    if (found === expected) throw error;
  });
  if (found === expected && record.revision !== expected) otherTabs().postMessage(record.id);
  return found;
}

/** Has the browser finish the saves under way even if the page goes, which it otherwise would not. They can no
 * longer be taken back if the revision differs, so the caller must have kept up with the other tabs. */
export function commitSaves() {
  for (const transaction of saving) {
    try {
      transaction.commit();
    } catch {
      // It is already committing, or has failed and will say so.
    }
  }
  saving.clear();
}

/** @param {string} id @returns {Promise<number>} 0 where there is no such project. */
export function storedRevision(id) {
  return transact("readonly", async (projects) => (await result(projects.get(id)))?.revision ?? 0);
}

/** The pieces of one part follow each other, in their order.
 * @param {string} id @returns {Promise<{ record: ProjectRecord, pieces: Piece[] } | null>} */
export async function loadProject(id) {
  const values = [];
  const [record, keys] = await transact("readonly", async (projects, parts) => {
    const [record, keys] = await Promise.all([projects.get(id), parts.getAllKeys(partsOf(id))].map(result));
    while (values.length < keys.length) values.push(...(await result(parts.getAll(IDBKeyRange.lowerBound(keys[values.length]), BATCH))));
    return [record, keys];
  });
  // Earlier releases stored a large part as one Blob.
  const bytes = async (value) => (value instanceof Blob ? new Uint8Array(await value.arrayBuffer()) : value);
  const pieces = await Promise.all(keys.map(async ([, name], index) => ({ name, bytes: await bytes(values[index]) })));
  return record ? { record, pieces } : null;
}

/** A project's linked folders and last export lie among the parts, under a key that is no part's. @param {string} id */
const linksOf = (id) => `links ${id}`;

/** @param {string} id @param {object} links */
export function saveLinks(id, links) {
  transact("readwrite", async (_, parts) => void parts.put(links, linksOf(id))).catch(() => {});
}

/** @param {string} id @returns {Promise<object | undefined>} */
export function loadLinks(id) {
  return transact("readonly", (_, parts) => result(parts.get(linksOf(id))));
}

/** @returns {Promise<ProjectRecord[]>} The latest first. */
export async function listProjects() {
  const records = await transact("readonly", (projects) => result(projects.getAll()));
  return records.sort((a, b) => b.saved - a.saved);
}

/** @param {string} id */
export async function deleteProject(id) {
  await transact("readwrite", async (projects, parts) => {
    projects.delete(id);
    parts.delete(partsOf(id));
    parts.delete(linksOf(id));
  });
  otherTabs().postMessage(id);
}

/** @param {() => void} changed Called when another tab has changed or deleted a project. */
export function watchOtherTabs(changed) {
  otherTabs().onmessage = () => changed();
}

/** @returns {Promise<boolean>} Whether the browser has agreed never to clear the store by itself. */
export async function isPersisted() {
  return (await navigator.storage?.persisted?.()) ?? false;
}

/** Asks the browser never to clear the store by itself. Saving works whatever it answers.
 * @returns {Promise<boolean>} Whether it agrees. */
export async function askToPersist() {
  return (await navigator.storage?.persist?.()) ?? false;
}

/** @param {number} milliseconds */
export function describeTime(milliseconds) {
  return new Date(milliseconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
