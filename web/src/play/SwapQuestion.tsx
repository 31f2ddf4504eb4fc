import { useEffect } from "preact/hooks";
import { isYou, nameOf } from "../app/names";
import { announce } from "../app/notices";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import type { GameProps } from "./Actions";

/** It takes the status text's place, and leaves in view the board that the answer depends on. */
export function SwapQuestion({ controller, game }: GameProps) {
  const { turn } = game.view;
  const question = t(`page.swap.ask.${isYou(game, turn) ? "you" : "named"}`, { name: nameOf(game, turn) });
  useEffect(() => announce(question), [question]);
  return (
    <div class="status swap-question">
      <p>{question}</p>
      <div class="offers">
        <Button look="primary" label={t("page.swap.take")} onClick={() => controller.answerSwap(true)} />
        <Button label={t("page.swap.keep")} onClick={() => controller.answerSwap(false)} />
      </div>
    </div>
  );
}
