// What is waiting for the person. people/followInbox.ts keeps it up to date.
import { computed, signal } from "@preact/signals";
import type { Control, Inbox } from "../api/types";
import { path } from "../app/router";

export const inbox = signal<Inbox>({ games: [], seeks: [] });

export const isRealTime = (clock: Control | null | undefined) => Boolean(clock?.seconds);

/** The unfinished games with other people, but for the one on the screen. */
export const gamesElsewhere = computed(() =>
  inbox.value.games.filter(({ id, waiting }) => !waiting && path.value !== `/game/${id}`),
);

export const turnsWaiting = computed(() => gamesElsewhere.value.filter(({ yourTurn }) => yourTurn).length);

/** How many clocks on the screen were running when the server was last heard. */
export const runningClocks = signal(0);
