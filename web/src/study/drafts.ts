// Edits to a game's notes that the server does not have yet. They wait in localStorage, so that they survive a reload
// or a closed tab. Each has a key of its own, so that two tabs never overwrite each other's.
import { LocalRecords } from "../app/localRecords";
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

export const storedDrafts = new LocalRecords<Draft>("sower.draft.1");

export const storedConflicts = new LocalRecords<Conflict & { game: string }>("sower.conflict.1");
