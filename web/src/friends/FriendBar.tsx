import { Check, Link2, X } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Game, Live } from "../api/types";
import { isGuest } from "../app/catalogue";
import { nameOf } from "../app/names";
import { announce, done } from "../app/notices";
import { navigate, navigationCount, query } from "../app/router";
import { t } from "../app/texts";
import { opponent } from "../board/slots";
import type { GameController } from "../play/controller";
import { Button } from "../ui/Button";
import { JoinDialog, LinkDialog } from "./Invitation";

function describeLiveState(game: Game, { you, offer, waiting, present }: Live): string {
  if (offer.kind && offer.by) {
    return offer.by === you
      ? t(`page.offer.${offer.kind}.you`)
      : t(`page.offer.${offer.kind}.named`, { name: nameOf(game, offer.by) });
  }
  if (waiting) return t("page.friend.waiting");
  if (!you) return t("page.friend.watching");
  const friend = opponent(you);
  return t(present.includes(friend) ? "page.friend.here" : "page.friend.gone", { name: nameOf(game, friend) });
}

/** The status and offers of a game between friends, shown in place of the controls of a local game. */
export function FriendBar({
  controller,
  game,
  live,
  onNew,
}: {
  controller: GameController;
  game: Game;
  live: Live;
  onNew(): void;
}) {
  const { you, offer, waiting } = live;
  const [linking, setLinking] = useState(false);
  useEffect(() => setLinking(Boolean(game.invitation)), [game.id, Boolean(game.invitation)]);
  const invitation = useMemo(() => query().get("invitation"), [navigationCount.value]);
  const dropInvitation = () => navigate(`/game/${game.id}`, "replace");
  const [wasFree] = useState(waiting);
  useEffect(() => {
    if (!invitation || (wasFree && !you)) return;
    dropInvitation();
    if (!you) done.value = { text: t("page.friend.taken") };
  }, [invitation, you]);
  const sentence = describeLiveState(game, live);
  useEffect(() => announce(sentence), [sentence]);
  const openOffer = you && offer.kind;
  return (
    <div class="quick friends" data-asked={Boolean(openOffer) && offer.by !== you}>
      {!openOffer && !isGuest() && (
        <Button look={game.view.ending ? "primary" : "plain"} label={t("page.new")} onClick={onNew} />
      )}
      <p>{sentence}</p>
      {openOffer && offer.by !== you && (
        <Button look="icon" icon={Check} label={t("page.offer.accept")} onClick={() => controller.offer(openOffer)} />
      )}
      {openOffer ? (
        <Button
          key="decline"
          look="icon"
          icon={X}
          label={t(offer.by === you ? "page.offer.withdraw" : "page.offer.decline")}
          onClick={() => controller.offer("decline")}
        />
      ) : (
        <Button
          look="icon"
          icon={Link2}
          label={t(game.invitation ? "page.friend.invite" : "page.friend.watchLink")}
          onClick={() => setLinking(true)}
        />
      )}
      {linking && <LinkDialog game={game} live={live} onClose={() => setLinking(false)} />}
      {invitation && wasFree && !you && (
        <JoinDialog game={game} live={live} invitation={invitation} onClose={dropInvitation} />
      )}
    </div>
  );
}
