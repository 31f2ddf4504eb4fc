// The cards with which pupils sign in.
import { signal } from "@preact/signals";
import { Printer } from "lucide";
import { useState } from "preact/hooks";
import { ApiError, hasErrorCode, post } from "../api/client";
import { catalogue, ownName } from "../app/catalogue";
import { navigate, query } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { QrCode } from "../friends/ShareableLink";
import { cardsKey, restartAt } from "../people/session";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { useAttempt } from "../ui/useAttempt";
import type { Card, Club } from "./names";

// The host keeps only a hash of each code. So new cards stay in this tab, through a reload, until the coach has done with them.
const storageKey = () => `${cardsKey} ${catalogue.peek().account}`;

function storedCards(): Record<string, Card[]> {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey()) ?? "{}");
  } catch {
    return {};
  }
}

/** By club. */
export const freshCards = signal(storedCards());

function keepCards(club: string, cards: Card[]) {
  freshCards.value = { ...freshCards.peek(), [club]: cards };
  try {
    sessionStorage.setItem(storageKey(), JSON.stringify(freshCards.peek()));
  } catch {
    // They then last until the page is left.
  }
}

export function showCards(club: string, cards: Card[]) {
  const others = freshCards.peek()[club]?.filter((old) => !cards.some(({ member }) => member === old.member));
  keepCards(club, [...(others ?? []), ...cards]);
  navigate(`/club/${club}?cards=new`);
}

export function CardsSheet({ club, cards }: { club: Club; cards: Card[] }) {
  const finish = () => {
    keepCards(club.id, []);
    navigate(`/club/${club.id}?tab=members`, "replace");
  };
  return (
    <main class="sheet people club printed">
      <div class="toolbar">
        <h1>{t("club.cards")}</h1>
        <p class="lead">{t("club.cards.note")}</p>
        <Button look="primary" icon={Printer} label={t("event.print")} onClick={() => print()} />
        <Button label={t("club.cards.done")} onClick={finish} />
      </div>
      <ul class="sign-in-cards">
        {cards.map(({ member, name, code, link }) => (
          <li key={member}>
            <QrCode text={link} />
            <div>
              <b dir="auto">{name}</b>
              <small dir="auto">{club.name}</small>
              <small>{t("club.card.how", { address: `${new URL(link).host}/card` })}</small>
            </div>
            <code>{code}</code>
          </li>
        ))}
      </ul>
    </main>
  );
}

/** Where a card's QR code leads. Opening it changes nothing, since scanners look at links before people do. */
export function CardScreen() {
  useTitle(t("club.card.title"));
  const [errorMessage, attempt] = useAttempt();
  const scanned = query().get("code");
  const [typed, setTyped] = useState("");
  const signIn = attempt(async () => {
    await post("login", { recoveryCode: scanned ?? typed, leaveGames: true }).catch((error) => {
      if (!hasErrorCode(error, "bad-recovery-code")) throw error;
      throw new ApiError({ ...error.details, message: t(scanned ? "club.card.replaced" : "club.card.mistyped") });
    });
    restartAt("/");
  });
  const current = ownName();
  return (
    <main class="sheet dead-end">
      <h1>{t("club.card.title")}</h1>
      {query().has("signedOut") && <p role="status">{t("club.card.signedOut")}</p>}
      <p>{current ? t("club.card.switch", { name: current }) : t("club.card.note")}</p>
      {!scanned && <TextField label={t("club.card.code")} value={typed} onChange={setTyped} onEnter={signIn} />}
      {errorMessage}
      <Button look="primary" label={t("page.account.signIn")} onClick={signIn} />
    </main>
  );
}
