import { useState } from "preact/hooks";
import { gameOf, optionsOf } from "../api/notation";
import { defaultOptionsOf, isFourRows } from "../app/catalogue";
import { messageOfError } from "../app/notices";
import { t } from "../app/texts";
import { Cards, OptionFields, rulesOf } from "../play/RulesFields";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

export function RulesChooser(props: { rules: string; onChoose(rules: string): Promise<void>; onClose(): void }) {
  const [{ name, options }, setChoice] = useState({ name: gameOf(props.rules), options: optionsOf(props.rules) });
  const [refusal, setRefusal] = useState({ rules: "", text: "" });
  const rules = rulesOf(name, options);
  const apply = () => props.onChoose(rules).catch((error) => setRefusal({ rules, text: messageOfError(error) }));
  const footer = (
    <>
      <p class="fault" role="alert">
        {refusal.rules === rules && refusal.text}
      </p>
      <Button look="primary" label={t("page.useRules")} onClick={apply} />
    </>
  );
  return (
    <Dialog title={t("page.chooseRules")} wide footer={footer} onClose={props.onClose}>
      <Cards rules={rules} onChoose={(chosen) => setChoice({ name: chosen, options: {} })} onConfirm={apply} />
      {!isFourRows(name) && (
        <details>
          <summary>{t("page.customise")}</summary>
          <OptionFields
            options={{ ...defaultOptionsOf(name), ...options }}
            onChange={(option, value) => setChoice({ name, options: { ...options, [option]: value } })}
          />
        </details>
      )}
    </Dialog>
  );
}
