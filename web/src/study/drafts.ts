// Edits to a game's notes that the server does not have yet. They wait in localStorage, so that they survive a reload
// or a closed tab. Each has a key of its own, so that two tabs never overwrite each other's.
import { randomKey } from "../api/client";
import { isSite } from "../site/mode";
import type { Conflict } from "./merge";

/** A title, and a tree as `formatTree` writes it. */
export interface Snapshot {
  title: string;
  tree: string;
}

export interface Draft {
  game: string;
  /** The notes as they were last saved, as they were last sent (perhaps saved too), and as they are now. */
  base: Snapshot;
  sent: Snapshot;
  edited: Snapshot;
  /** The request key under which the server saves a copy, if the main line was changed. */
  copyKey: string;
}

/** Records of one kind. Where the browser refuses storage, there are none and `put` returns false. */
class LocalRecords<T> {
  private readonly prefix: string;

  constructor(name: string) {
    // Two static sites on one host share localStorage, but have a library each.
    this.prefix = `${name} ${isSite ? new URL(".", location.href).pathname : "/"} `;
  }

  randomKey() {
    return this.prefix + randomKey();
  }

  all(): (T & { key: string })[] {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return keys.map((key) => ({ ...JSON.parse(localStorage[key]), key }));
    } catch {
      return [];
    }
  }

  /** Stores a record or, given none, deletes it. */
  put(key: string, record?: T): boolean {
    try {
      if (record) localStorage.setItem(key, JSON.stringify(record));
      else localStorage.removeItem(key);
      return true;
    } catch {
      return !record;
    }
  }
}

export const storedDrafts = new LocalRecords<Draft>("sower.draft.1");

export const storedConflicts = new LocalRecords<Conflict & { game: string }>("sower.conflict.1");
