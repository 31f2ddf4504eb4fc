import { Smartphone } from "lucide";
import { useState } from "preact/hooks";
import { post } from "../api/client";
import { route } from "../api/routes";
import { catalogue } from "../app/catalogue";
import { messageOfError, showError } from "../app/notices";
import { query } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { restartAt } from "../people/session";
import { Button, Link } from "../ui/Button";
import { useFetch } from "../ui/useFetch";
import { ShareableLink } from "./ShareableLink";

/** Lets a visitor of a host be the same person on another device. */
export function OtherDevice() {
  const [link, setLink] = useState("");
  const make = () => post("devices").then((made) => setLink(made.link), showError);
  return (
    <div class="storage">
      {(link || !catalogue.value.account) && <small>{t(link ? "host.device.warning" : "host.device.note")}</small>}
      {link ? (
        <ShareableLink label={t("host.friend.link")} link={link} />
      ) : (
        <Button icon={Smartphone} label={t("host.device")} onClick={make} />
      )}
    </div>
  );
}

/** Where that link leads. Opening it changes nothing, since chat programs open links too. */
export function DeviceScreen() {
  useTitle(t("host.device.claim"));
  const [errorMessage, setErrorMessage] = useState("");
  const own = useFetch(route("games", { limit: "1" })).answer?.total;
  const claim = () =>
    post("devices/claim", { code: query().get("code") ?? "" }).then(
      () => restartAt("/games"),
      (error) => setErrorMessage(messageOfError(error)),
    );
  return (
    <main class="sheet dead-end">
      <h1>{t("host.device.claim")}</h1>
      <p>{t("host.device.claim.note")}</p>
      {Boolean(own) && !catalogue.value.account && (
        <p>
          {t("host.device.claim.loss")} <Link to="/games">{t("page.nav.games")}</Link>
        </p>
      )}
      <p class="fault" role="alert">
        {errorMessage}
      </p>
      <Button look="primary" label={t("page.continue")} onClick={claim} />
    </main>
  );
}
