import { Cpu, Trophy, Users, X } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import { gameOf } from "../api/notation";
import type { Seek } from "../api/types";
import { showError } from "../app/notices";
import { navigate } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { usePolling } from "../app/usePolling";
import { inbox, isRealTime } from "../friends/inbox";
import { AccountLink } from "../home/AccountLink";
import { OpenGames } from "../home/OpenGames";
import { startNamedGame } from "../play/newGame";
import { Button, Link } from "../ui/Button";
import { TextField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";
import { isOpenSeek } from "./followInbox";
import { accept, clockName, describeTerms, dismiss, formatRating, quickClocks, seek, userPath } from "./seeks";
import { chosenTerms, TermsFields } from "./Terms";

function OwnSeeks({ seeks }: { seeks: Seek[] }) {
  const realTime = seeks.find(({ clock }) => isRealTime(clock));
  const box = useRef<HTMLElement>(null);
  useEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), [seeks.length]);
  return (
    <section ref={box} class="box seeking" aria-live="polite">
      <ul class="rows">
        {seeks.map((own) => (
          <li key={own.id}>
            <span>
              <b>{t(own.opponent ? "host.seek.challenging" : "host.seek.waiting", { name: own.opponent })}</b>{" "}
              <small>{describeTerms(own)}</small>
            </span>
            <Button look="icon" icon={X} label={t("page.cancel")} onClick={() => dismiss(own)} />
          </li>
        ))}
      </ul>
      {realTime && (
        <Button
          look="primary"
          icon={Cpu}
          label={t("host.seek.meanwhile")}
          onClick={() => startNamedGame(gameOf(realTime.rules)).catch(showError)}
        />
      )}
      <small>{t(realTime ? "host.seek.meanwhile.note" : "host.seek.later")}</small>
    </section>
  );
}

function OthersSeeks() {
  const [polls, setPolls] = useState(0);
  usePolling(async () => setPolls((count) => count + 1));
  const others = useFetch("seeks", polls).answer?.seeks.filter(({ own }) => !own);
  return (
    <section class="box">
      <h2>{t("host.lobby.open")}</h2>
      {others?.length === 0 && <p>{t("host.lobby.empty")}</p>}
      <ul class="rows">
        {others?.map((other) => (
          <li key={other.id}>
            <span>
              {other.name ? (
                <>
                  <Link to={userPath(other.name)}>
                    <bdi>{other.name}</bdi>
                  </Link>{" "}
                  {formatRating(other)}
                </>
              ) : (
                <b>{t("page.guest")}</b>
              )}{" "}
              <small>{describeTerms(other)}</small>
            </span>
            <Button label={t("host.lobby.play")} onClick={() => accept(other)} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function FindPlayer() {
  const [name, setName] = useState("");
  const find = () => name.trim() && navigate(userPath(name.trim()));
  return (
    <div class="inline-form">
      <TextField label={t("host.lobby.find")} value={name} onChange={setName} onEnter={find} />
      <Button label={t("host.lobby.find.go")} disabled={!name.trim()} onClick={find} />
    </div>
  );
}

export function LobbyScreen() {
  useTitle(t("page.nav.lobby"));
  const { games, seeks } = inbox.value;
  const own = seeks.filter(isOpenSeek);
  return (
    <main class="sheet people">
      <header>
        <h1>{t("page.nav.lobby")}</h1>
        <AccountLink />
      </header>
      <div class="columns">
        <section class="box">
          <h2>{t("host.lobby.quick")}</h2>
          <TermsFields />
          <small>{t("host.lobby.clocks")}</small>
          <div class="clocks">
            {quickClocks.map((clock) => (
              <Button
                key={clockName(clock)}
                label={clockName(clock)}
                onClick={() => seek({ ...chosenTerms(), clock }).catch(showError)}
              />
            ))}
          </div>
          {own.length > 0 && <OwnSeeks seeks={own} />}
        </section>
        <div class="column">
          <OthersSeeks />
          {games.length > 0 && <OpenGames games={games} showAll />}
          <section class="box">
            <FindPlayer />
            <Link to="/friend" class="button is-plain">
              <Icon shape={Users} />
              {t("page.friend.invite")}
            </Link>
            <Link to="/leaderboard" class="button is-plain">
              <Icon shape={Trophy} />
              {t("host.leaders")}
            </Link>
          </section>
        </div>
      </div>
    </main>
  );
}
