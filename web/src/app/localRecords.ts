// Records in localStorage, which survive a reload or a closed tab and are shared by all tabs.
import { randomKey } from "../api/client";
import { isSite } from "../site/mode";

/** Records of one kind. Where the browser refuses storage, there are none and `put` returns false. */
export class LocalRecords<T> {
  private readonly prefix: string;

  constructor(name: string) {
    // Two static sites on one host share localStorage, but have a library each.
    this.prefix = `${name} ${isSite ? new URL(".", location.href).pathname : "/"} `;
  }

  keyOf(name: string) {
    return this.prefix + name;
  }

  randomKey() {
    return this.keyOf(randomKey());
  }

  get(key: string): T | undefined {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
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
