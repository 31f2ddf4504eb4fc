// What an arbiter can do to one board, or to one player who has none.
import { useState } from "preact/hooks";
import type { Schemas } from "../api/routes";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { Confirmed } from "../ui/Confirmed";
import { Dialog } from "../ui/Dialog";
import { SegmentedControl, Select } from "../ui/fields";
import { useAttempt } from "../ui/useAttempt";
import {
  type Board,
  byeName,
  byeOutcomes,
  describeResult,
  marksOf,
  type Outcome,
  type Result,
  type Shown,
  type Step,
} from "./names";
import type { EventProps } from "./useEvent";
import { saveResult } from "./waitingResults";

type Props = EventProps & { onClose(): void };

const PlayerChoice = (props: { event: Shown; label: string; value: number; onChange(id: number): void }) => (
  <Select
    label={props.label}
    value={String(props.value)}
    values={["0", ...props.event.players.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ id }) => String(id))]}
    nameOf={(id) =>
      id === "0"
        ? t("event.nobody")
        : `${props.event.player(Number(id)).name} (${props.event.player(Number(id)).number})`
    }
    onChange={(id) => props.onChange(Number(id))}
  />
);

/** Seats any two players. With nobody on one side, the other gets the bye. */
function PairByHand({ event, take, round, pair, onClose }: Props & { round: number; pair: [number, number] }) {
  const [[south, north], setPair] = useState(pair);
  const [errorMessage, attempt] = useAttempt();
  const step: Step =
    south && north
      ? { kind: "seat", player: south, opponent: north }
      : { kind: "bye", player: south || north, bye: "bye" };
  return (
    <>
      <PlayerChoice
        event={event}
        label={t("side.south")}
        value={south}
        onChange={(id) => setPair([id, id === north ? south : north])}
      />
      <PlayerChoice
        event={event}
        label={t("side.north")}
        value={north}
        onChange={(id) => setPair([id === south ? north : south, id])}
      />
      <p class="lead">{t("event.byHand.note")}</p>
      {errorMessage}
      <Button
        label={t("event.byHand")}
        disabled={(south === pair[0] && north === pair[1]) || south + north === 0}
        onClick={attempt(() => take({ ...step, round }).then(onClose))}
      />
    </>
  );
}

const gameResults = ["south", "draw", "north", ""] as const;

export function BoardDialog(props: Props & { round: number; number: number; board: Board }) {
  const { event, take, round, number, board, onClose } = props;
  const [south, north] = [event.player(board.south).name, event.player(board.north).name];
  const enter = (game: number, result: Result) => saveResult(event.id, round, board, game, result);
  const mayReplay = event.setup.online && board.result && round === event.paired && event.rounds[round - 1]?.started;
  const replay = () => take({ kind: "replay", round, player: board.south, opponent: board.north }).then(onClose);
  const choice = (result: Result, label: string) => (
    <Button
      label={label}
      note={marksOf(result).filter(Boolean).join(" : ")}
      look={result && result === board.result ? "primary" : "plain"}
      onClick={() => {
        if (result !== board.result || !result) enter(0, result);
        onClose();
      }}
    />
  );
  return (
    <Dialog title={`${t("event.round", { round })} · ${t("event.board", { board: number })}`} onClose={onClose}>
      {board.games.length > 0 && (
        <>
          <b>
            <bdi>{south}</bdi> – <bdi>{north}</bdi> {describeResult(board)}
          </b>
          {board.games.map((result, index) => (
            <SegmentedControl<Result>
              key={index}
              label={t("event.game", { game: index + 1 })}
              value={result}
              values={gameResults}
              nameOf={(value) => (value ? marksOf(value).join(" : ") : "—")}
              onChange={(value) => enter(index + 1, value)}
            />
          ))}
          <b>{t("event.wholeMatch")}</b>
        </>
      )}
      <div class="verdicts">
        {choice("south", t("event.wins", { name: south }))}
        {choice("north", t("event.wins", { name: north }))}
        {choice("south-absent", t("event.absent", { name: south }))}
        {choice("north-absent", t("event.absent", { name: north }))}
        {choice("draw", t("page.draw"))}
        {choice("both-absent", t("event.absent.both"))}
      </div>
      {board.entered.some(Boolean) && choice("", t("event.clear"))}
      {mayReplay && <Confirmed label="event.replay" note="event.replay.note" act={replay} />}
      {round < event.paired && <p class="lead">{t("event.correction")}</p>}
      <details>
        <summary>{t("event.byHand")}</summary>
        <PairByHand {...props} pair={[board.south, board.north]} />
      </details>
    </Dialog>
  );
}

export function ByeDialog(props: Props & { bye: Schemas["events.Bye"] }) {
  const { event, take, bye, onClose } = props;
  const [errorMessage, attempt] = useAttempt();
  const give = (outcome: Outcome) =>
    attempt(() => take({ kind: "bye", round: bye.round, player: bye.player, bye: outcome }))();
  return (
    <Dialog title={`${t("event.round", { round: bye.round })} · ${event.player(bye.player).name}`} onClose={onClose}>
      <SegmentedControl<Outcome>
        label={t("event.bye")}
        value={bye.outcome === "full-bye" ? "bye" : bye.outcome}
        values={byeOutcomes}
        nameOf={byeName}
        onChange={give}
      />
      {errorMessage}
      <PairByHand {...props} round={bye.round} pair={[bye.player, 0]} />
    </Dialog>
  );
}
