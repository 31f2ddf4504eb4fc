// Saves a tree with its game, after each change and one save at a time.
import { signal } from "@preact/signals";
import { gamePath, get, newKey, post, refusedWith } from "../api/client";
import type { Notes } from "../api/study";
import type { Game } from "../api/types";
import { done, report } from "../app/notices";
import { t } from "../app/texts";
import { graft, lineFrom, type Node, spell } from "./tree";

export class Keeper {
  /** The game, or the copy that was made when its moves were changed. */
  readonly game;
  /** The tree as it was last saved. */
  readonly saved;
  title: string;
  private savedTitle: string;
  private revision: number;
  private saving = false;
  private readonly own: boolean;

  constructor(
    game: Game,
    notes: Notes,
    private readonly root: Node,
  ) {
    graft(root, notes.line);
    this.game = signal(game);
    this.saved = signal(spell(root.children[0]));
    this.title = this.savedTitle = notes.title;
    this.revision = notes.revision;
    this.own = notes.own;
  }

  /** A game with no moves is only a board, and exploring it adds nothing to the library. */
  get keeps() {
    const { moves, origin } = this.game.peek();
    return this.own && (moves !== "" || origin === "analysis");
  }

  get behind() {
    return spell(this.root.children[0]) !== this.saved.value || this.title !== this.savedTitle;
  }

  async save() {
    if (this.saving || !this.keeps) return;
    this.saving = true;
    try {
      while (this.behind) await this.send();
    } catch (error) {
      report(error);
    }
    this.saving = false;
  }

  private async send() {
    const [{ id }, first, title] = [this.game.peek(), this.root.children[0], this.title];
    const [path, spelled] = [`${gamePath(id)}/notes`, spell(first)];
    try {
      const renamed = title !== this.savedTitle && { title };
      const game = await post<Game>(path, {
        revision: this.revision,
        copy: newKey(),
        line: lineFrom(first),
        ...renamed,
      });
      if (game.id !== id) done.value = { ...done.peek(), text: t("page.copied.tree") };
      [this.game.value, this.saved.value, this.savedTitle, this.revision] = [game, spelled, title, game.revision];
    } catch (error) {
      if (!refusedWith(error, "stale-game") || !error.fault.game) throw error;
      // What another tab has added is kept too.
      const notes = await get<Notes>(path);
      graft(this.root, notes.line);
      [this.game.value, this.revision] = [error.fault.game, notes.revision];
    }
  }
}
