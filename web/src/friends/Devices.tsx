import { Smartphone } from "lucide";
import { useState } from "preact/hooks";
import { post } from "../api/client";
import type { GameList } from "../api/types";
import { messageOf, report } from "../app/notices";
import { query } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { Button, Link } from "../ui/Button";
import { useAnswer } from "../ui/useAnswer";
import { Passable } from "./Passable";

/** Lets a visitor of a host be the same person on another device. */
export function OtherDevice() {
  const [link, setLink] = useState("");
  const make = () => post<{ link: string }>("devices", {}).then((made) => setLink(made.link), report);
  return (
    <div class="storage">
      <small>{t(link ? "page.device.warning" : "page.device.note")}</small>
      {link ? (
        <Passable label={t("page.friend.link")} link={link} />
      ) : (
        <Button icon={Smartphone} label={t("page.device")} onClick={make} />
      )}
    </div>
  );
}

/** Where that link leads. Opening it changes nothing, since chat programs open links too. */
export function DeviceScreen() {
  useTitle(t("page.device.claim"));
  const [fault, setFault] = useState("");
  const own = useAnswer<GameList>("games?limit=1").answer?.total;
  const claim = () =>
    post("devices/claim", { code: query().get("code") ?? "" }).then(
      () => location.replace("/games"),
      (error) => setFault(messageOf(error)),
    );
  return (
    <main class="sheet dead-end">
      <h1>{t("page.device.claim")}</h1>
      <p>{t("page.device.claim.note")}</p>
      {Boolean(own) && (
        <p>
          {t("page.device.claim.loss")} <Link to="/games">{t("page.nav.games")}</Link>
        </p>
      )}
      <p class="fault" role="alert">
        {fault}
      </p>
      <Button look="primary" label={t("page.continue")} onClick={claim} />
    </main>
  );
}
