// The title and the tree of variations that are being edited. For a game in the person's library, each change is saved
// with the game, one request at a time, and is merged with whatever another tab or device has saved meanwhile.

import { signal } from "@preact/signals";
import { get, hasErrorCode, post, randomKey } from "../api/client";
import { sameMoves } from "../api/moves";
import { route } from "../api/routes";
import type { Notes } from "../api/study";
import type { Game } from "../api/types";
import { done, notice, showError } from "../app/notices";
import { t } from "../app/texts";
import { noteHelp } from "../play/rating";
import { type Snapshot, storedConflicts, storedDrafts } from "./drafts";
import { type Conflict, mergeNotes, mergeText, type TextLocation, type TitledTree } from "./merge";
import { formatTree, lineFrom, Node, parseTree, relocatePrefaces, treeFromLine } from "./tree";

const snapshotOf = ({ title, root }: TitledTree): Snapshot => ({ title, tree: formatTree(root) });
const fromSnapshot = ({ title, tree }: Snapshot): TitledTree => ({ title, root: parseTree(tree) });
const fromApi = ({ title, line }: Notes): TitledTree => ({ title, root: treeFromLine(line) });
const sameSnapshot = (a: Snapshot, b: Snapshot) => a.title === b.title && a.tree === b.tree;

const editable = { comment: "ownComment", preface: "preface" } as const;

const notesPath = (id: string) => route("games/{id}/notes", { id });

/** A deleted game between friends can still be read while the friend has it, but no longer changed. */
const meansDeleted = (error: unknown): boolean =>
  hasErrorCode(error, "no-such-game") || hasErrorCode(error, "forbidden");

/** Notes that are loading or not yet saved, by game. The next screen that opens the game carries on with them. */
const unfinished = new Map<string, Promise<EditableNotes>>();

/** Notes with edits that neither the server nor localStorage has. The browser asks before it leaves the page. */
const onlyInMemory = new Set<EditableNotes>();
addEventListener("beforeunload", (event) => onlyInMemory.size > 0 && event.preventDefault());

export class EditableNotes implements TitledTree {
  readonly root = new Node();
  title = "";
  tags: Notes["tags"] = [];
  /** The saved game, if there is one, or the copy that was made when its main line was changed. */
  readonly game = signal<Game | undefined>(undefined);
  /** Counts the changes to the tree and the title. */
  readonly edits = signal(0);
  /** Texts for the person to choose between. */
  readonly conflicts = signal<(Conflict & { key: string })[]>([]);
  /** Set by the screen that shows the notes, and called when a merge may have removed nodes. */
  onMerge?: () => void;
  private readonly base = signal(snapshotOf(this));
  private sent = this.base.peek();
  private revision = 0;
  private own = false;
  private saving = false;
  private copyKey = randomKey();
  private readonly draftKey = storedDrafts.randomKey();

  /** The notes of a saved game, with any edits that an earlier visit could not save. */
  static open(id: string): Promise<EditableNotes> {
    const known = unfinished.get(id);
    if (known) return known;
    const loading = Promise.all([get(route("games/{id}", { id })), get(notesPath(id))]).then(
      ([game, saved]) => {
        unfinished.delete(id);
        return new EditableNotes().load(game, saved);
      },
      (error) => {
        unfinished.delete(id);
        throw error;
      },
    );
    unfinished.set(id, loading);
    return loading;
  }

  /** Whether changes are saved. A game with no moves is only a board, and exploring it adds nothing to the library. */
  get autosaves() {
    const game = this.game.peek();
    return this.own && (game?.moves !== "" || game.origin === "analysis");
  }

  get hasUnsavedChanges() {
    return !sameSnapshot(snapshotOf(this), this.base.value);
  }

  /** A comment's text is what people wrote, without a review's notes. */
  textAt({ field, moves }: TextLocation): string {
    return field === "title" ? this.title : (this.root.find(moves)?.[editable[field]] ?? "");
  }

  /** Replaces a text that was `before` when the person began to edit it. If it has changed since, that is a conflict. */
  setText({ field, moves }: TextLocation, before: string, text: string) {
    if (text === before) return;
    const merged = mergeText(before, text, this.textAt({ field, moves }));
    if (merged === undefined) this.addConflicts([{ field, moves, text }]);
    else if (field === "title") this.title = merged;
    else this.root.findOrAdd(moves)[editable[field]] = merged;
    this.changed();
  }

  /** Ends a conflict with the text that the person chose, which replaces the saved one that they were shown. */
  resolve(conflict: Conflict & { key: string }, shown: string, text: string) {
    this.setText(conflict, shown, text);
    this.forgetConflict(conflict.key);
    storedConflicts.put(conflict.key);
    this.storeLocally();
  }

  forgetConflict(key: string | null) {
    this.conflicts.value = this.conflicts.peek().filter((conflict) => conflict.key !== key);
  }

  /** Adds the moves and comments of a tree from an address. Nothing is deleted or reordered. */
  addTree(root: Node) {
    const empty = { title: "", root: new Node() };
    const merged = mergeNotes(empty, { title: "", root }, this);
    this.root.copyFrom(merged.root);
    if (this.autosaves) this.addConflicts(merged.conflicts);
    // Otherwise the address is the only place where edits are kept, and the saved text is in no danger.
    else for (const conflict of merged.conflicts) this.setText(conflict, this.textAt(conflict), conflict.text);
    this.changed();
  }

  /** To be called after every change to the tree or the title. */
  changed() {
    relocatePrefaces(this.root);
    this.edits.value++;
    this.storeLocally();
    void this.save();
  }

  /** Takes in what another tab or device has saved. */
  async refresh() {
    const [id, revision] = [this.game.peek()?.id, this.revision];
    // A save that is under way, or has just ended, finds those changes itself.
    const isIdle = () => this.autosaves && !this.saving && this.game.peek()?.id === id && this.revision === revision;
    if (!id || !isIdle()) return;
    try {
      const [game, saved] = await Promise.all([get(route("games/{id}", { id })), get(notesPath(id))]);
      if (!isIdle()) return;
      if (!saved.own) return this.leaveDeletedGame(id);
      if (saved.revision === revision) return;
      const theirs = fromApi(saved);
      this.tags = saved.tags;
      this.merge(this.base.peek(), this, theirs);
      this.sent = snapshotOf(theirs);
      [this.game.value, this.base.value, this.revision] = [game, this.sent, saved.revision];
      this.changed();
    } catch (error) {
      if (isIdle() && meansDeleted(error)) this.leaveDeletedGame(id);
    }
  }

  /** Carries on as an analysis that is not saved yet. Any draft stays, in case the game is restored. */
  private leaveDeletedGame(id: string) {
    this.own = false;
    this.game.value = undefined;
    unfinished.delete(id);
    onlyInMemory.delete(this); // the address now holds the tree
    notice.value = t("page.save.deleted");
  }

  private load(game: Game, saved: Notes) {
    const theirs = fromApi(saved);
    this.game.value = game;
    noteHelp(game).catch(showError);
    [this.title, this.tags, this.revision, this.own] = [saved.title, saved.tags, saved.revision, saved.own];
    this.root.copyFrom(theirs.root);
    this.base.value = this.sent = snapshotOf(this);
    if (!this.autosaves) return this;

    this.conflicts.value = storedConflicts.all().filter((conflict) => conflict.game === game.id);
    const drafts = storedDrafts.all().filter((draft) => draft.game === game.id);
    for (const { base, sent, edited, copyKey } of drafts) {
      this.merge(sameSnapshot(sent, snapshotOf(theirs)) ? sent : base, fromSnapshot(edited), this);
      this.copyKey = copyKey;
    }
    this.changed();
    // The old drafts go only once what they held is stored again.
    if (!onlyInMemory.has(this)) for (const { key } of drafts) storedDrafts.put(key);
    return this;
  }

  private merge(base: Snapshot, mine: TitledTree, theirs: TitledTree) {
    const { title, root, conflicts } = mergeNotes(fromSnapshot(base), mine, theirs);
    this.title = title;
    this.root.copyFrom(root);
    this.addConflicts(conflicts);
    this.edits.value++;
    if (this.onMerge) this.onMerge();
    else if (conflicts.length > 0) notice.value = t("page.conflict.elsewhere");
  }

  private addConflicts(conflicts: Conflict[]) {
    const known = this.conflicts.peek();
    const isNew = ({ field, moves, text }: Conflict) =>
      !known.some((other) => other.field === field && other.text === text && sameMoves(other.moves, moves));
    const added = conflicts.filter(isNew).map((conflict) => ({ ...conflict, key: storedConflicts.randomKey() }));
    this.conflicts.value = [...known, ...added];
  }

  private storeLocally() {
    const game = this.game.peek()?.id;
    if (!game || !this.autosaves) return;
    const { sent, copyKey } = this;
    const draft = { game, base: this.base.peek(), sent, edited: snapshotOf(this), copyKey };
    const needed = this.hasUnsavedChanges || !sameSnapshot(sent, draft.base);
    const stored = [
      ...this.conflicts.peek().map((conflict) => storedConflicts.put(conflict.key, { ...conflict, game })),
      storedDrafts.put(this.draftKey, needed ? draft : undefined),
    ];
    if (stored.includes(false)) onlyInMemory.add(this);
    else onlyInMemory.delete(this);
    if (needed || onlyInMemory.has(this)) unfinished.set(game, Promise.resolve(this));
    else unfinished.delete(game);
  }

  private async save() {
    if (this.saving || !this.autosaves) return;
    this.saving = true;
    try {
      for (let game = this.game.peek(); game && this.hasUnsavedChanges; game = this.game.peek()) await this.send(game);
    } catch (error) {
      showError(error);
    }
    this.saving = false;
  }

  private async send({ id }: Game) {
    this.sent = snapshotOf(this);
    this.storeLocally();
    try {
      const game = await post(notesPath(id), {
        revision: this.revision,
        copy: this.copyKey,
        line: lineFrom(this.root.children[0]),
        ...(this.title !== this.base.peek().title && { title: this.title }),
      });
      if (game.id !== id) {
        // A repeated request is answered with the copy that the first one made, which may lack the latest edits.
        const copy = await get(notesPath(game.id));
        if (copy.revision === game.revision) this.sent = snapshotOf(fromApi(copy));
        this.copyKey = randomKey();
        unfinished.delete(id);
        done.value = { ...done.peek(), text: t("page.copied.tree") };
      }
      [this.game.value, this.base.value, this.revision] = [game, this.sent, game.revision];
    } catch (error) {
      if (meansDeleted(error) && this.onMerge) return this.leaveDeletedGame(id);
      if (!hasErrorCode(error, "stale-game") || !error.details.game) throw error;
      const saved = await get(notesPath(id));
      const theirs = fromApi(saved);
      const latest = snapshotOf(theirs);
      // If the server has just what was sent, the request did arrive and only its answer was lost.
      this.merge(sameSnapshot(latest, this.sent) ? latest : this.base.peek(), this, theirs);
      [this.game.value, this.base.value, this.revision] = [error.details.game, latest, saved.revision];
    } finally {
      this.sent = this.base.peek();
      this.storeLocally();
    }
  }
}

/** Saves the edits that an earlier visit left unsaved. Those of a deleted game stay, since it may be restored. */
export function saveStoredDrafts() {
  for (const { game } of storedDrafts.all()) EditableNotes.open(game).catch(() => {});
}
