import { FileDown, ImageDown } from "lucide";
import { useState } from "preact/hooks";
import { fetchFile, gamePath, post } from "../api/client";
import { joinMoves } from "../api/moves";
import { gameOf } from "../api/notation";
import type { Review } from "../api/study";
import type { View } from "../api/types";
import { messageOf } from "../app/notices";
import { addressOf, linkTo } from "../app/router";
import { t } from "../app/texts";
import type { Side } from "../board/slots";
import type { Study } from "../study/study";
import { lineFrom } from "../study/tree";
import { Button } from "../ui/Button";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { Segments } from "../ui/fields";
import { download } from "./download";
import { pictureOf } from "./picture";

interface Props {
  study: Study;
  view: View;
  near: Side;
  review?: Review;
  onClose(): void;
}

export function ShareDialog({ study, view, near, review, onClose }: Props) {
  const { rules, root, seats, game } = study;
  const hasMoves = root.children.length > 0;
  const [what, setWhat] = useState<"game" | "position">(hasMoves ? "game" : "position");
  const [fault, setFault] = useState("");
  const whole = what === "game";
  const name = `${gameOf(rules)}-${what}`;
  const address = whole
    ? study.address("analysis", study.node.value, false)
    : addressOf("/analysis", { rules, position: view.position, ...study.credits });

  const savePicture = async () => {
    const { moves } = root.end;
    const shown = !whole
      ? view
      : game?.moves === joinMoves(moves)
        ? game.view
        : await post<View>("view", study.question(root.end));
    download(`${name}.svg`, pictureOf({ view: shown, seats, near, moves: whole ? moves : [] }), "image/svg+xml");
  };
  const saveTree = (format: string) => async () => {
    const file = `${name}.${format === "playok" ? "txt" : "ogn"}`;
    if (whole && game && study.matchesSavedGame)
      return download(file, await fetchFile(`${gamePath(game.id)}/export?format=${format}`));
    const source =
      whole && game ? { game: game.id } : { rules, position: whole ? study.start : view.position, ...study.credits };
    const body = { ...source, line: lineFrom(whole ? root.children[0] : undefined) };
    download(file, await fetchFile(`export?format=${format}`, body));
  };
  const offer = (label: string, save: () => Promise<void>, icon = FileDown) => (
    <Button icon={icon} label={label} onClick={() => save().catch((error) => setFault(messageOf(error)))} />
  );

  return (
    <Dialog title={t("page.share")} onClose={onClose}>
      {hasMoves && (
        <Segments
          label={t("page.share.what")}
          value={what}
          values={["game", "position"]}
          nameOf={(choice) => t(`page.share.${choice}`)}
          onChange={(choice) => setWhat(choice)}
        />
      )}
      <Copyable label={t("page.share.link")} text={linkTo(address)} />
      {!whole && <Copyable label={t("page.share.text")} text={view.position} />}
      <small>{t("page.share.note")}</small>
      <div class="downloads">
        {offer(t("page.save.picture"), savePicture, ImageDown)}
        {offer(t("page.save.game"), saveTree("ogn"))}
        {gameOf(rules) === "oware" && offer(t("page.save.auale"), saveTree("auale"))}
        {view.notation && offer(t("page.save.playok"), saveTree("playok"))}
        {whole &&
          review &&
          offer(t("page.save.review"), async () => download(`${gameOf(rules)}-review.ogn`, review.ogn))}
      </div>
      {fault && (
        <p class="fault" role="alert">
          {fault}
        </p>
      )}
    </Dialog>
  );
}
