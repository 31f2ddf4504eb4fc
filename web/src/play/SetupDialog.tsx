import { useState } from "preact/hooks";
import { gameOf, optionsOf } from "../api/notation";
import { route } from "../api/routes";
import type { Control, Game, Options, Seat, Setup } from "../api/types";
import { catalogue, defaultOptionsOf, isBot, isFourRows } from "../app/catalogue";
import { friend, gameName, human, playerName, soleHumanSide } from "../app/names";
import { messageOfError } from "../app/notices";
import { changeSettings, settings } from "../app/settings";
import { t } from "../app/texts";
import { opponent, type Side, sides } from "../board/slots";
import { ClockFields } from "../friends/ClockFields";
import { rulesPath, Summary } from "../learn/RulesDialog";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { SegmentedControl, Select, Switch, TextField } from "../ui/fields";
import { useFetch } from "../ui/useFetch";
import { MatchFields, usualMatch } from "./MatchFields";
import { hasFriend, invite, inviting, nextGameChoices, setupLike, startGame } from "./newGame";
import { Opponents } from "./Opponents";
import { Cards, OptionFields, rulesOf } from "./RulesFields";
import { fitted, withFittingBot } from "./rating";

/** A relay game is a puzzle for whoever starts, so the person does, and a shuffled board is offered. */
const isRelayGame = (game: string) => defaultOptionsOf(game).relay === "yes";

function SeatFields(props: { side: Side; seat: Seat; named: boolean; onChange(seat: Seat): void }) {
  const { side, seat, named, onChange } = props;
  const { bots, limits, friends } = catalogue.value;
  const levels = [...bots, ...catalogue.value.levels];
  return (
    <div class={`seat ${side}`}>
      <Select
        label={t(`side.${side}`)}
        value={seat.player}
        values={[human, ...(friends ? [friend] : []), ...levels]}
        nameOf={(player) =>
          !levels.includes(player) ? playerName(player) : t("page.computer", { level: playerName(player) })
        }
        onChange={(player) => onChange({ player, name: "" })}
      />
      {seat.player === human && !named && (
        <TextField
          label={t("page.name")}
          value={seat.name}
          maxLength={limits.name}
          onChange={(name) => onChange({ ...seat, name })}
        />
      )}
    </div>
  );
}

/** A friend's opponent is always the person at this device. */
const withFriend = (side: Side) => ({
  [side]: { player: friend, name: "" },
  [opponent(side)]: { player: human, name: settings.peek().name },
});

export function SetupDialog({ game, onClose }: { game: Game; onClose(): void }) {
  const [entered, setSetup] = useState(
    () => ({ ...setupLike(game), ...((inviting.peek() || game.live) && withFriend("north")) }) as Setup,
  );
  const [clock, setClock] = useState<Control>();
  const [name, setName] = useState(gameOf(game.rules));
  const seeds = nextGameChoices.peek().seeds?.trim();
  const typed: Options = seeds ? { seeds } : {};
  const [options, setOptions] = useState({ ...optionsOf(game.rules), ...typed });
  const [refusal, setRefusal] = useState("");
  const hasOptions = !isFourRows(name);
  const rules = hasOptions ? rulesOf(name, options) : name;
  const { answer, errorMessage } = useFetch(rulesPath(rules, entered.shuffled ? "shuffled" : ""));
  const { answer: rating } = useFetch(route("rating", { game: name }));
  const [opponentChosen, setOpponentChosen] = useState(settings.peek().opponentChosen);
  const setup = opponentChosen ? entered : withFittingBot(entered, rating);

  const change = (part: Partial<Setup>) => {
    setSetup({ ...setup, ...part });
    setRefusal("");
  };
  const choose = (chosen: string) => {
    setName(chosen);
    setOptions(typed);
    change({
      match: usualMatch(chosen, setup.match?.kind),
      ...(isRelayGame(chosen) ? { first: soleHumanSide(setup) ?? setup.first } : { shuffled: false }),
    });
  };
  const withRemoteFriend = hasFriend(setup);
  const start = async () => {
    try {
      if (withRemoteFriend) return await invite({ ...setup, rules }, clock, game);
      changeSettings({ opponentChosen });
      // The rating on show may still be that of the game that was chosen before.
      await startGame(await fitted({ ...setup, rules }), game);
    } catch (error) {
      setRefusal(messageOfError(error));
    }
  };
  const changeSeat = (side: Side, seat: Seat) => {
    const other = opponent(side);
    if (isBot(seat.player)) setOpponentChosen(seat.player !== rating?.opponent);
    if (seat.player === friend) change(withFriend(side));
    else if (seat.player !== human && setup[other].player === friend)
      change({ [side]: seat, [other]: { player: human, name: "" } });
    else
      change({
        [side]: seat,
        ...(name === "congkak" && { first: soleHumanSide({ ...setup, [side]: seat }) ?? setup.first }),
      });
    if (!withRemoteFriend) setClock(undefined);
  };
  const shuffle = (
    <Switch
      label={t("page.shuffled")}
      note={t("page.shuffled.note")}
      on={setup.shuffled}
      onChange={() => change({ shuffled: !setup.shuffled })}
    />
  );
  const relayGame = isRelayGame(name);
  // Someone who came to invite a friend needs the name and the clock in view, more than the games.
  const [invitesFirst] = useState(withRemoteFriend);
  const games = (
    <>
      <Cards rules={rules} onChoose={choose} onConfirm={start} autofocus={!invitesFirst} />
      {relayGame && shuffle}
    </>
  );
  const opponentSide = setup.north.player === human && setup.south.player !== human ? "south" : "north";

  return (
    <Dialog
      title={t(invitesFirst ? "page.nav.friend" : "page.newGame")}
      wide
      onClose={onClose}
      footer={
        <>
          <p class="fault" role="alert">
            {errorMessage || refusal}
          </p>
          <Button
            look="primary"
            label={withRemoteFriend ? t("page.friend.invite") : t("page.start", { game: gameName(name) })}
            onClick={start}
          />
        </>
      }
    >
      {!invitesFirst && games}
      {!withRemoteFriend && (
        <Opponents
          chosen={setup[opponentSide].player}
          rating={rating}
          onChoose={(player) => changeSeat(opponentSide, { player, name: "" })}
        />
      )}
      <div class="pairs">
        {sides.map((side) => (
          <SeatFields
            key={side}
            side={side}
            seat={setup[side]}
            named={withRemoteFriend && Boolean(catalogue.value.account)}
            onChange={(seat) => changeSeat(side, seat)}
          />
        ))}
      </div>
      {withRemoteFriend && <ClockFields onChange={setClock} />}
      {invitesFirst && games}
      <SegmentedControl
        label={t("page.first")}
        value={setup.first}
        values={[...sides, "random"]}
        nameOf={(first) => t(first === "random" ? "page.first.random" : `side.${first}`)}
        onChange={(first) => change({ first })}
      />
      <MatchFields rules={rules} terms={setup} onChange={change} />
      {hasOptions && (
        <details>
          <summary>{t("page.customise")}</summary>
          {!relayGame && shuffle}
          <OptionFields
            options={{ ...defaultOptionsOf(name), ...options }}
            onChange={(option, value) => {
              setOptions({ ...options, [option]: value });
              setRefusal("");
            }}
          />
          {answer && <Summary sentences={answer.summary} />}
        </details>
      )}
    </Dialog>
  );
}
