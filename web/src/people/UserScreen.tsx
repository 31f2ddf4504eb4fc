import { Ban, Swords } from "lucide";
import { useState } from "preact/hooks";
import { post, remove } from "../api/client";
import { route } from "../api/routes";
import { catalogue } from "../app/catalogue";
import { formatDay } from "../app/format";
import { everydayName } from "../app/names";
import { showError } from "../app/notices";
import { navigate } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { Button, Link } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { SegmentedControl } from "../ui/fields";
import { useAttempt } from "../ui/useAttempt";
import { useFetch } from "../ui/useFetch";
import { RatingGraph } from "./RatingGraph";
import { clockName, formatRating, quickClocks, seek } from "./seeks";
import { chosenTerms, TermsFields } from "./Terms";

function ChallengeDialog({ name, onClose }: { name: string; onClose(): void }) {
  const [chosen, setChosen] = useState("10+5");
  const [errorMessage, attempt] = useAttempt();
  const send = attempt(async () => {
    await seek({ ...chosenTerms(), clock: quickClocks.find((clock) => clockName(clock) === chosen), opponent: name });
    navigate("/lobby");
  });
  return (
    <Dialog
      title={name}
      onClose={onClose}
      footer={
        <>
          {errorMessage}
          <Button look="primary" label={t("host.challenge")} onClick={send} />
        </>
      }
    >
      <TermsFields />
      <SegmentedControl
        label={t("host.clock")}
        value={chosen}
        values={quickClocks.map(clockName)}
        nameOf={(clock) => clock}
        onChange={setChosen}
      />
    </Dialog>
  );
}

function Actions({ name, block, onChange }: { name: string; block: string; onChange(): void }) {
  const [challenging, setChallenging] = useState(false);
  const toggleBlock = () =>
    (block ? remove(route("blocks/{id}", { id: block })) : post("blocks", { name })).then(onChange, showError);
  return (
    <div class="offers">
      {!block &&
        (catalogue.value.account ? (
          <Button look="primary" icon={Swords} label={t("host.challenge")} onClick={() => setChallenging(true)} />
        ) : (
          <Link to="/account">{t("host.challenge.account")}</Link>
        ))}
      <Button icon={Ban} label={t(block ? "host.unblock" : "host.block")} onClick={toggleBlock} />
      {challenging && <ChallengeDialog name={name} onClose={() => setChallenging(false)} />}
    </div>
  );
}

function decodedName(inAddress: string) {
  try {
    return decodeURIComponent(inAddress);
  } catch {
    return inAddress; // which no account has
  }
}

/** An account's profile. */
export function UserScreen({ name }: { name: string }) {
  const [changes, setChanges] = useState(0);
  const { answer, errorMessage } = useFetch(route("users/{id}", { id: decodedName(name) }), changes);
  useTitle(answer?.name ?? t("host.profile"));
  if (!answer)
    return errorMessage ? (
      <main class="sheet dead-end">
        <h1>{t("host.profile")}</h1>
        <p role="alert">{errorMessage}</p>
        <Link to="/lobby" class="button is-primary">
          {t("page.nav.lobby")}
        </Link>
      </main>
    ) : null;
  const ratings = Object.entries(answer.ratings).toSorted(([, a], [, b]) => b.games - a.games);
  return (
    <main class="sheet people narrow">
      <header>
        <h1>
          <bdi>{answer.name}</bdi>
        </h1>
        <small>{t("host.profile.since", { date: formatDay(answer.since) })}</small>
      </header>
      {answer.name !== catalogue.value.account && (
        <Actions name={answer.name} block={answer.block} onChange={() => setChanges(changes + 1)} />
      )}
      {ratings.length === 0 && <p>{t("host.profile.none")}</p>}
      {ratings.map(([game, rating]) => (
        <section key={game} class="box">
          <h2>
            {everydayName(game)} <span class="rating">{formatRating(rating)}</span>
          </h2>
          <small>{t("host.profile.results", { wins: rating.wins, draws: rating.draws, losses: rating.losses })}</small>
          <RatingGraph history={rating.history} />
        </section>
      ))}
      {ratings.some(([, { provisional }]) => provisional) && <small>{t("host.provisional")}</small>}
      <Link to="/leaderboard">{t("host.leaders")}</Link>
    </main>
  );
}
