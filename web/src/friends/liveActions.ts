// What a player does in a game between friends besides moving. None of it waits for the board's animation.
import { hasErrorCode, post } from "../api/client";
import { type Body, route } from "../api/routes";
import type { Game, Proposal } from "../api/types";
import { notice, showError } from "../app/notices";
import type { GameController } from "../play/controller";

type LiveAction = Exclude<Proposal, "next"> | "decline" | "abort" | "claim";

/** Whether an action means the same in a later state of the game as in the one that the person saw. */
const stillApplies = (action: LiveAction, seen: Game, now: Game) =>
  now.live?.offer.kind === seen.live?.offer.kind &&
  now.live?.offer.by === seen.live?.offer.by &&
  now.view.ending === seen.view.ending &&
  (now.moves === seen.moves || action === "draw" || action === "abort");

/** Makes an offer, accepts the same offer, or declines one; or aborts or claims the game. */
export async function act(controller: GameController, action: LiveAction, fields: { draw?: boolean } = {}) {
  const seen = controller.liveUpdate.peek()?.game;
  notice.value = "";
  for (let from = seen; seen && from; ) {
    const { id, revision }: Game = from;
    try {
      return controller.receiveLiveUpdate(await post(route(`games/{id}/${action}`, { id }), { revision, ...fields }));
    } catch (error) {
      const now = hasErrorCode(error, "stale-game") && error.details.game;
      if (!now) return showError(error);
      controller.receiveLiveUpdate(now);
      from = now.revision > revision && stillApplies(action, seen, now) ? now : undefined;
    }
  }
}

export const say = (controller: GameController, { id }: Game, phrase: Body<"post", "games/{id}/say">["phrase"]) =>
  post(route("games/{id}/say", { id }), { phrase }).then((game) => controller.receiveLiveUpdate(game), showError);
