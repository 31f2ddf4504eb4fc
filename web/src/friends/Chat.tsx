import { Ban, Link2 } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { Game, Live } from "../api/types";
import { catalogue } from "../app/catalogue";
import { nameOf } from "../app/names";
import { done, showError } from "../app/notices";
import { t } from "../app/texts";
import { opponent, type Side } from "../board/slots";
import { userPath } from "../people/seeks";
import type { GameController } from "../play/controller";
import { Button, Link } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { say } from "./liveActions";

const phrases = ["hello", "good-luck", "good-move", "oops", "thanks", "well-played", "good-game", "must-go"] as const;

const remarkShownFor = 6000;

export const describeRemark = (game: Game, { by, phrase }: Live["chat"][number]) =>
  `${nameOf(game, by)}: ${t(`host.phrase.${phrase}`)}`;

/** The last remark, for a few seconds after it is made. */
export function useNewRemark({ chat }: Live) {
  const [read, setRead] = useState(chat.length);
  useEffect(() => {
    const timer = setTimeout(() => setRead(chat.length), remarkShownFor);
    return () => clearTimeout(timer);
  }, [chat.length]);
  return chat.length > read ? chat.at(-1) : undefined;
}

interface Props {
  controller: GameController;
  game: Game;
  live: Live;
  you: Side;
  onLink(): void;
  onClose(): void;
}

export function ChatDialog({ controller, game, live, you, onLink, onClose }: Props) {
  const other = opponent(you);
  const block = () =>
    post("blocks", { game: game.id }).then(() => (done.value = { text: t("host.block.done") }), showError);
  const andClose = (work: () => unknown) => () => {
    onClose();
    work();
  };
  return (
    <Dialog title={t("host.chat")} onClose={onClose}>
      {live.chat.length > 0 && (
        <ul class="chat">
          {live.chat.slice(-4).map((remark, index) => (
            <li key={index}>{describeRemark(game, remark)}</li>
          ))}
        </ul>
      )}
      <div class="phrases">
        {phrases.map((phrase) => (
          <Button
            key={phrase}
            label={t(`host.phrase.${phrase}`)}
            onClick={andClose(() => say(controller, game, phrase))}
          />
        ))}
      </div>
      <Button icon={Link2} label={t("host.friend.watchLink")} onClick={onLink} />
      {live[other].account && (
        <Link to={userPath(game[other].name)}>
          {t("host.profile")}: <bdi>{game[other].name}</bdi>
        </Link>
      )}
      {catalogue.value.role === "visitor" && (
        <Button icon={Ban} label={t("host.block")} note={t("host.block.note")} onClick={andClose(block)} />
      )}
    </Dialog>
  );
}
