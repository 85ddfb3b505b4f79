// IndexedDB as text under text keys. What the rows mean, and their version, is the affair of `crates/browser`.

const ROWS = "rows";

/** @typedef {[key: string, value: string | undefined]} Row */

/** @type {(name: string) => Error} */
const fault = (name) => Object.assign(new Error(name), { name });

/** @param {string} name */
export function openDatabase(name) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let connection;

  /** @returns {Promise<IDBDatabase>} */
  const connect = () =>
    new Promise((resolve, reject) => {
      const opening = indexedDB.open(name, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(ROWS);
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        opening.result.onversionchange = () => opening.result.close();
        resolve(opening.result);
      };
    }).catch((error) => {
      throw ["QuotaExceededError", "UnknownError"].includes(error?.name) ? error : fault("Refused");
    });

  /**
   * Settles only once the transaction has.
   * @param {IDBTransactionMode} mode
   * @param {(rows: IDBObjectStore, abort: (why: unknown) => void) => void} work
   */
  async function transact(mode, work) {
    connection ??= connect();
    const transaction = (await connection).transaction(ROWS, mode, { durability: "strict" });
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? fault("AbortError"));
      work(transaction.objectStore(ROWS), (why) => {
        reject(why);
        transaction.abort();
      });
    });
  }

  /**
   * Safari drops the connections of a page that has slept. Writing twice is safe, since a write says what it expects.
   * @type {typeof transact}
   */
  const persevere = (mode, work) =>
    transact(mode, work).catch((error) => {
      if (error.name === "Conflict") throw error;
      connection?.then((lost) => lost.close()).catch(() => {});
      connection = undefined;
      return transact(mode, work);
    });

  return {
    /** @type {(prefix: string) => Promise<Row[]>} */
    async read(prefix) {
      const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
      /** @type {Row[]} */
      let found = [];
      await persevere("readonly", (rows) => {
        const [keys, values] = [rows.getAllKeys(range), rows.getAll(range)];
        values.onsuccess = () => {
          found = keys.result.map((key, index) => [String(key), values.result[index]]);
        };
      });
      return found;
    },

    /** @type {(expected: Row[], changes: Row[]) => Promise<void>} */
    write: (expected, changes) =>
      persevere("readwrite", (rows, abort) => {
        // Requests run in order, so these see what was there before the changes, which an abort undoes.
        for (const [key, value] of expected) {
          const stored = rows.get(key);
          stored.onsuccess = () => stored.result === value || abort(fault("Conflict"));
        }
        try {
          for (const [key, value] of changes) {
            if (value === undefined) rows.delete(key);
            else rows.put(value, key);
          }
        } catch (error) {
          abort(error);
        }
      }),
  };
}
