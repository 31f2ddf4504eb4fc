import { KeyRound } from "lucide";
import { useState } from "preact/hooks";
import { get, hasErrorCode, post } from "../api/client";
import { route } from "../api/routes";
import { catalogue } from "../app/catalogue";
import { settingsSaved } from "../app/settings";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { Switch, TextField } from "../ui/fields";
import { useAttempt } from "../ui/useAttempt";
import { useFetch } from "../ui/useFetch";
import { followInbox } from "./followInbox";
import { freshCode } from "./RecoveryCode";
import { hasPasskeys, restartAt, returnAddress, signInWithPasskey } from "./session";

export function TakeName() {
  const [name, setName] = useState("");
  const [errorMessage, attempt] = useAttempt();
  const create = attempt(async () => {
    const made = await post("account", { name }).catch(async (error) => {
      // The account was made, but the answer with its code was lost on the way.
      if (hasErrorCode(error, "has-account") && (await get("me")).name === name.trim())
        return post("account/recovery-code");
      throw error;
    });
    freshCode.value = made;
    catalogue.value = { ...catalogue.peek(), account: made.name };
    followInbox();
  });
  return (
    <section class="box">
      <h2>{t("host.create")}</h2>
      <p>{t("host.create.note")}</p>
      <TextField label={t("host.create.name")} value={name} onChange={setName} onEnter={create} />
      {errorMessage}
      <Button look="primary" label={t("host.create")} onClick={create} />
    </section>
  );
}

export function SignIn() {
  const [recoveryCode, setRecoveryCode] = useState("");
  const [leaveGames, setLeaveGames] = useState(false);
  const [errorMessage, attempt] = useAttempt();
  const hasGames = Boolean(useFetch(route("games", { limit: "1" })).answer?.total);
  const signIn = (prove: () => Promise<unknown>) =>
    attempt(async () => {
      await settingsSaved();
      await prove();
      restartAt(returnAddress() ?? "/");
    });
  const withCode = signIn(() => post("login", { recoveryCode, leaveGames }));
  return (
    <section class="box">
      <h2>{t("host.signIn.title")}</h2>
      {hasGames && (
        <Switch
          label={t("host.signIn.bring")}
          note={t("host.signIn.bring.note")}
          on={!leaveGames}
          onChange={() => setLeaveGames(!leaveGames)}
        />
      )}
      {hasPasskeys() && (
        <Button
          icon={KeyRound}
          label={t("host.signIn.passkey")}
          onClick={signIn(() => signInWithPasskey(leaveGames))}
        />
      )}
      <TextField label={t("host.code")} value={recoveryCode} onChange={setRecoveryCode} onEnter={withCode} />
      {errorMessage}
      <Button label={t("page.account.signIn")} onClick={withCode} />
    </section>
  );
}
