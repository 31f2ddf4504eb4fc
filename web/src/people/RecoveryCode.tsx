import { signal } from "@preact/signals";
import { FileDown } from "lucide";
import type { Schemas } from "../api/routes";
import { navigate } from "../app/router";
import { t } from "../app/texts";
import { download } from "../files/download";
import { Button } from "../ui/Button";
import { Copyable } from "../ui/Copyable";
import { returnAddress } from "./session";

/** A code that the server will not give again. It stays, whichever screens are visited, until the person has kept it. */
export const freshCode = signal<Schemas["users.Recovery"] | undefined>(undefined);

addEventListener("beforeunload", (event) => freshCode.peek() && event.preventDefault());

export function RecoveryCode({ name, recoveryCode }: Schemas["users.Recovery"]) {
  const save = () => download("sower-recovery-code.txt", new Blob([`${location.origin}\n${name}\n${recoveryCode}\n`]));
  const goOn = () => {
    const next = returnAddress();
    freshCode.value = undefined;
    if (next) navigate(next, "replace");
  };
  return (
    <section class="box recovery">
      <h2>{t("host.code")}</h2>
      <p>{t("host.code.note")}</p>
      <Copyable label={name} text={recoveryCode} />
      <Button icon={FileDown} label={t("host.code.save")} onClick={save} />
      <Button look="primary" label={t("host.code.kept")} onClick={goOn} />
    </section>
  );
}
