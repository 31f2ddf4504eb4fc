import { Check, Link2, MessageCircle, X } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import { online, post } from "../api/client";
import { route } from "../api/routes";
import type { Game, Live } from "../api/types";
import { isGuest } from "../app/catalogue";
import { formatNumber } from "../app/format";
import { nameOf } from "../app/names";
import { announce, done, showError } from "../app/notices";
import { navigate, navigationCount, query } from "../app/router";
import { t } from "../app/texts";
import { opponent, sides } from "../board/slots";
import { followInbox } from "../people/followInbox";
import type { GameController, LiveUpdate } from "../play/controller";
import { Button } from "../ui/Button";
import { ChatDialog, describeRemark, useNewRemark } from "./Chat";
import { formatTimeLeft, useTicks } from "./Clock";
import { describeTimeControl } from "./ClockFields";
import { JoinDialog, LinkDialog } from "./Invitation";
import { inbox } from "./inbox";
import { BackToEvent, describeScore } from "./LiveResult";
import { act } from "./liveActions";

/** The milliseconds from now to what was so far off at an update. */
const remaining = ({ at }: LiveUpdate, milliseconds: number) => Math.max(milliseconds - (Date.now() - at), 0);

function describeOffer(game: Game, { you, offer, declined }: Live): string | undefined {
  if (offer.kind && offer.by) {
    return offer.by === you
      ? t(`host.offer.${offer.kind}.you`)
      : t(`host.offer.${offer.kind}.named`, { name: nameOf(game, offer.by) });
  }
  return you && declined.by === you ? t("host.declined", { name: nameOf(game, opponent(you)) }) : undefined;
}

function describePresence(game: Game, { you, waiting, present, clock }: Live, invited: boolean): string {
  if (waiting) return t(invited ? "host.friend.invited" : "page.friend.waiting");
  if (!you) return t("page.friend.watching");
  if (clock?.days) return describeTimeControl(clock);
  const friend = opponent(you);
  return t(present.includes(friend) ? "host.friend.here" : "host.friend.gone", { name: nameOf(game, friend) });
}

function describeFirstMove(update: LiveUpdate, { clock, canAbort, you, event }: Live): string | false {
  if (clock?.abortIn)
    return t(event ? "host.event.due" : "host.first.due", { time: formatTimeLeft(remaining(update, clock.abortIn)) });
  return Boolean(clock && canAbort && !clock.running) && update.game.view.turn === you && t("host.first.you");
}

/** The small line: a wait for a first move or else the ratings, and the score. */
function describeStakes(update: LiveUpdate, live: Live): string {
  const ownFirst = live.you === "north" ? sides.toReversed() : sides;
  const ratings =
    live.rated && `${t("host.rated")} ${ownFirst.map((side) => formatNumber(live[side].rating ?? 0)).join(" : ")}`;
  return [describeFirstMove(update, live) || ratings, describeScore(update.game, live)].filter(Boolean).join(" · ");
}

/** The invitation in the address, for as long as it can be used. */
function useInvitation({ id }: Game, { you, waiting }: Live) {
  const invitation = useMemo(() => query().get("invitation"), [navigationCount.value]);
  const [wasFree] = useState(waiting);
  useEffect(() => {
    if (!invitation || (wasFree && !you)) return;
    navigate(`/game/${id}`, "replace");
    if (!you) done.value = { text: t("host.friend.taken") };
  }, [invitation, you]);
  return wasFree && !you ? invitation : null;
}

const resultShownFor = 4000;

/** Takes a player from a finished game of an event to their next, which they would otherwise forfeit. */
function useNextGame({ id, view }: Game, { you, event }: Live) {
  const next =
    you && event && view.ending && inbox.value.games.find((open) => open.event === event && open.id !== id)?.id;
  useEffect(() => {
    const timer = next ? setTimeout(() => navigate(`/game/${next}`), resultShownFor) : undefined;
    return () => clearTimeout(timer);
  }, [next]);
}

interface Props {
  controller: GameController;
  update: LiveUpdate;
  live: Live;
  onNew(): void;
}

/** The status and offers of a game between friends, shown in place of the controls of a local game. */
export function FriendBar({ controller, update, live, onNew }: Props) {
  const { game } = update;
  const { you, offer, waiting, claimIn } = live;
  const invitation = useInvitation(game, live);
  const [dialog, setDialog] = useState<"link" | "join" | "chat">();
  const close = () => setDialog(undefined);
  useEffect(
    () => setDialog(game.invitation ? "link" : invitation ? "join" : undefined),
    [Boolean(game.invitation), invitation],
  );
  useEffect(() => void (you && followInbox()), [you]);
  useNextGame(game, live);
  // Whoever has come wins an event's game if the other does not.
  useEffect(() => {
    if (live.awaited) post(route("games/{id}/arrive", { id: game.id }), { revision: game.revision }).catch(showError);
  }, [game.id, live.awaited]);
  useTicks(claimIn !== undefined || Boolean(live.clock?.abortIn), 500);

  const remark = useNewRemark(live);
  const claimWait = claimIn === undefined || !online.value ? undefined : remaining(update, claimIn);
  const canClaim = claimWait === 0;
  const name = you && nameOf(game, opponent(you));
  const openOffer = you && !canClaim && offer.kind;
  const sentence = canClaim
    ? t("host.claim.ready", { name })
    : (!offer.kind && remark && describeRemark(game, remark)) ||
      describeOffer(game, live) ||
      describePresence(game, live, Boolean(invitation));
  useEffect(() => announce(sentence), [sentence]);
  const stakes = claimWait
    ? t("host.claim.wait", { time: formatTimeLeft(claimWait + 999) })
    : !openOffer && !canClaim && describeStakes(update, live);

  const buttons = () => {
    if (canClaim)
      return (
        <>
          <Button look="primary" label={t("host.claim.win")} onClick={() => act(controller, "claim")} />
          <Button label={t("host.claim.draw")} onClick={() => act(controller, "claim", { draw: true })} />
        </>
      );
    if (invitation && waiting)
      return <Button look="primary" label={t("host.friend.join")} onClick={() => setDialog("join")} />;
    if (openOffer)
      return (
        <>
          {offer.by !== you && (
            <Button
              look="icon"
              icon={Check}
              label={t("host.offer.accept")}
              onClick={() => (openOffer === "next" ? controller.nextGame(game) : act(controller, openOffer))}
            />
          )}
          <Button
            key="decline"
            look="icon"
            icon={X}
            label={t(offer.by === you ? "host.offer.withdraw" : "host.offer.decline")}
            onClick={() => act(controller, "decline")}
          />
        </>
      );
    return you && !waiting ? (
      <Button look="icon" icon={MessageCircle} label={t("host.chat")} onClick={() => setDialog("chat")} />
    ) : (
      <Button
        look="icon"
        icon={Link2}
        label={t(game.invitation ? "page.friend.invite" : "host.friend.watchLink")}
        onClick={() => setDialog("link")}
      />
    );
  };
  const playing = you && !waiting && !game.view.ending;
  return (
    <div class="quick friends" data-asked={canClaim || (Boolean(openOffer) && offer.by !== you)}>
      {live.event && !playing && <BackToEvent id={live.event} />}
      {!live.event && !openOffer && !playing && !invitation && !isGuest() && (
        <Button look={game.view.ending ? "primary" : "plain"} label={t("page.new")} onClick={onNew} />
      )}
      <p>
        {sentence} {stakes && <small>{stakes}</small>}
      </p>
      {buttons()}
      {dialog === "link" && <LinkDialog game={game} live={live} onClose={close} />}
      {dialog === "join" && invitation && (
        <JoinDialog game={game} live={live} invitation={invitation} onClose={close} />
      )}
      {dialog === "chat" && you && (
        <ChatDialog
          controller={controller}
          game={game}
          live={live}
          you={you}
          onLink={() => setDialog("link")}
          onClose={close}
        />
      )}
    </div>
  );
}
