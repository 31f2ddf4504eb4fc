import { KeyRound } from "lucide";
import { hasErrorCode, post, remove } from "../api/client";
import { route } from "../api/routes";
import { catalogue, ownName } from "../app/catalogue";
import { formatDay } from "../app/format";
import { showError } from "../app/notices";
import { query } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { ExportEverything } from "../files/ExportEverything";
import { OtherDevice } from "../friends/Devices";
import { Button, Link } from "../ui/Button";
import { Confirmed } from "../ui/Confirmed";
import { Row } from "../ui/Row";
import { useAttempt } from "../ui/useAttempt";
import { useChanges, useFetch } from "../ui/useFetch";
import { freshCode, RecoveryCode } from "./RecoveryCode";
import { SignIn, TakeName } from "./SignIn";
import { userPath } from "./seeks";
import { addPasskey, hasPasskeys, leave, returnAddress } from "./session";

function Passkeys() {
  const [changes, changed] = useChanges();
  const [errorMessage, attempt] = useAttempt();
  const passkeys = useFetch("me", changes).answer?.passkeys;
  return (
    <section class="box">
      <h2>{t("host.passkeys")}</h2>
      <p>{t(hasPasskeys() ? "host.passkeys.note" : "host.passkeys.none")}</p>
      <ul class="rows">
        {passkeys?.map(({ id, device, created }) => (
          <Row key={id} name={device || t("host.devices.unknown")} note={formatDay(created)}>
            <Button
              label={t("host.remove")}
              onClick={attempt(() => remove(route("account/passkeys/{id}", { id })).then(changed))}
            />
          </Row>
        ))}
      </ul>
      {errorMessage}
      {hasPasskeys() && (
        <Button icon={KeyRound} label={t("host.passkeys.add")} onClick={attempt(() => addPasskey().then(changed))} />
      )}
    </section>
  );
}

function Devices() {
  const [changes, changed] = useChanges();
  const sessions = useFetch("sessions", changes).answer?.sessions;
  const revoke = (id: string) => remove(route("sessions/{id}", { id }));
  return (
    <section class="box">
      <h2>{t("host.devices")}</h2>
      <ul class="rows">
        {sessions?.map(({ id, device, seen, current }) => (
          <Row
            key={id}
            name={device || t("host.devices.unknown")}
            note={current ? t("host.devices.this") : t("host.devices.seen", { date: formatDay(seen) })}
          >
            {!current && <Button label={t("host.signOut")} onClick={() => revoke(id).then(changed, showError)} />}
            {current && catalogue.value.account && (
              <Confirmed
                label="host.signOut"
                note={catalogue.value.pupil ? "host.signOut.pupil" : "host.signOut.note"}
                act={() => leave(() => revoke(id))}
              />
            )}
          </Row>
        ))}
      </ul>
      <OtherDevice />
    </section>
  );
}

function Blocks() {
  const [changes, changed] = useChanges();
  const blocks = useFetch("blocks", changes).answer?.blocks ?? [];
  if (blocks.length === 0) return null;
  return (
    <section class="box">
      <h2>{t("host.blocks")}</h2>
      <ul class="rows">
        {blocks.map(({ id, name, created }) => (
          <Row key={id} name={name || t("page.guest")} note={formatDay(created)}>
            <Button
              label={t("host.unblock")}
              onClick={() => remove(route("blocks/{id}", { id })).then(changed, showError)}
            />
          </Row>
        ))}
      </ul>
    </section>
  );
}

// A request that is sent again finds the account gone.
const deleteAccount = () =>
  leave(() => remove("account").catch((error) => hasErrorCode(error, "account-needed") || Promise.reject(error)));

const newCode = async () => (freshCode.value = await post("account/recovery-code"));

export function AccountScreen() {
  const { account, pupil } = catalogue.value;
  useTitle(t("page.account"));
  const fresh = freshCode.value;
  return (
    <main class="sheet people narrow">
      <header>
        <h1>
          <bdi>{ownName() ?? t("page.account")}</bdi>
        </h1>
        {account && !pupil && !fresh && <Link to={userPath(account)}>{t("host.profile")}</Link>}
      </header>
      {fresh ? (
        <RecoveryCode {...fresh} />
      ) : (
        <>
          {pupil ? (
            <section class="box">
              <p>{t("host.pupil", { name: account ?? "" })}</p>
              <Link to={`/club/${pupil.club}`} class="button is-primary">
                {t("page.nav.club")}
              </Link>
            </section>
          ) : account ? (
            <>
              <Link to={returnAddress() ?? "/lobby"} class="button is-primary">
                {t(returnAddress() ? "page.continue" : "page.nav.lobby")}
              </Link>
              <Passkeys />
              <section class="box">
                <h2>{t("host.code")}</h2>
                <Confirmed label="host.code.new" note="host.code.new.note" act={newCode} />
              </section>
            </>
          ) : (
            <>
              {query().has("signedOut") && <p role="status">{t("host.signedOut")}</p>}
              <TakeName />
              <SignIn />
            </>
          )}
          <Devices />
          <Blocks />
          <section class="box">
            <h2>{t("host.data")}</h2>
            <ExportEverything />
            {account && !pupil && (
              <Confirmed label="host.delete" note="host.delete.note" act={deleteAccount}>
                <ExportEverything />
              </Confirmed>
            )}
          </section>
        </>
      )}
    </main>
  );
}
