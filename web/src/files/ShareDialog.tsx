import { FileDown, ImageDown } from "lucide";
import { useState } from "preact/hooks";
import { getFile, post, postForFile } from "../api/client";
import { joinMoves } from "../api/moves";
import { gameOf } from "../api/notation";
import { route } from "../api/routes";
import type { Review } from "../api/study";
import type { View } from "../api/types";
import { messageOfError } from "../app/notices";
import { addressOf, linkTo } from "../app/router";
import { t } from "../app/texts";
import type { Side } from "../board/slots";
import type { Study } from "../study/study";
import { lineFrom } from "../study/tree";
import { Button } from "../ui/Button";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { SegmentedControl } from "../ui/fields";
import { download } from "./download";
import { boardAsSvg } from "./picture";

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
  const [errorMessage, setErrorMessage] = useState("");
  const wholeGame = what === "game";
  const name = `${gameOf(rules)}-${what}`;
  const address = wholeGame
    ? study.address("analysis", study.node.value, false)
    : addressOf("/analysis", { rules, position: view.position, ...study.titleAndNames });

  const savePicture = async () => {
    const { moves } = root.end;
    const shown = !wholeGame
      ? view
      : game?.moves === joinMoves(moves)
        ? game.view
        : await post("view", study.positionRequest(root.end));
    download(`${name}.svg`, boardAsSvg({ view: shown, seats, near, moves: wholeGame ? moves : [] }), "image/svg+xml");
  };
  const saveTree = (format: string) => async () => {
    const file = `${name}.${format === "playok" ? "txt" : "ogn"}`;
    if (wholeGame && game && study.matchesSavedGame)
      return download(file, await getFile(route("games/{id}/export", { id: game.id, format })));
    const source =
      wholeGame && game
        ? { game: game.id }
        : { rules, position: wholeGame ? study.start : view.position, ...study.titleAndNames };
    const body = { ...source, line: lineFrom(wholeGame ? root.children[0] : undefined) };
    download(file, await postForFile(route("export", { format }), body));
  };
  const saveButton = (label: string, save: () => Promise<void>, icon = FileDown) => (
    <Button icon={icon} label={label} onClick={() => save().catch((error) => setErrorMessage(messageOfError(error)))} />
  );

  return (
    <Dialog title={t("page.share")} onClose={onClose}>
      {hasMoves && (
        <SegmentedControl
          label={t("page.share.what")}
          value={what}
          values={["game", "position"]}
          nameOf={(choice) => t(`page.share.${choice}`)}
          onChange={(choice) => setWhat(choice)}
        />
      )}
      <Copyable label={t("page.share.link")} text={linkTo(address)} />
      {!wholeGame && <Copyable label={t("page.share.text")} text={view.position} />}
      <small>{t("page.share.note")}</small>
      <div class="downloads">
        {saveButton(t("page.save.picture"), savePicture, ImageDown)}
        {saveButton(t("page.save.game"), saveTree("ogn"))}
        {gameOf(rules) === "oware" && saveButton(t("page.save.auale"), saveTree("auale"))}
        {view.notation && saveButton(t("page.save.playok"), saveTree("playok"))}
        {wholeGame &&
          review &&
          saveButton(t("page.save.review"), async () => download(`${gameOf(rules)}-review.ogn`, review.ogn))}
      </div>
      {errorMessage && (
        <p class="fault" role="alert">
          {errorMessage}
        </p>
      )}
    </Dialog>
  );
}
