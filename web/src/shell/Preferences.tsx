import { catalogue } from "../app/catalogue";
import { changeSettings, choices, type Switch as SwitchName, settings, toggle } from "../app/settings";
import { messages, t, textFor } from "../app/texts";
import { AccountLink } from "../home/AccountLink";
import { isSite } from "../site/mode";
import { Storage } from "../site/Storage";
import { SegmentedControl, Switch } from "../ui/fields";
import { people } from "./scripts";

export const Preference = ({
  name,
}: {
  name: Exclude<SwitchName, "turned" | "explorer" | "opponentChosen" | "rated">;
}) => (
  <Switch
    label={t(`page.${name}`)}
    note={t(`page.${name}.note`)}
    on={settings.value[name]}
    onChange={() => toggle(name)}
  />
);

// Not every browser can name Kazakh in Kazakh.
const ownNames: Record<string, string> = {
  en: "English",
  es: "Español",
  fr: "Français",
  ru: "Русский",
  kk: "Қазақша",
  tr: "Türkçe",
  sw: "Kiswahili",
  id: "Indonesia",
};

const keys = [
  ["← ↑ ↓ →", "page.keys.arrows"],
  ["1–9, A–L", "page.keys.label"],
  ["1–8, B, L, R", "page.keys.fourRows"],
  ["S", "page.keys.speak"],
  ["U, R", "page.keys.undo"],
  ["+, −", "page.keys.level"],
  ["?", "page.keys.hint"],
  ["P", "page.keys.best"],
  ["X", "page.keys.explorer"],
  ["T", "page.turnBoard"],
  ["M", "page.keys.mute"],
  ["N", "page.keys.new"],
] as const;

export function Preferences() {
  const OtherDevice = catalogue.value.role === "visitor" && people.loaded?.OtherDevice;
  return (
    <>
      <AccountLink />
      <SegmentedControl
        label={t("page.language")}
        value={messages.value.language}
        values={catalogue.value.languages}
        nameOf={(language) => ownNames[language] ?? language}
        onChange={(language) => changeSettings({ language })}
      />
      {messages.value.language !== "en" && <small>{t("page.language.note")}</small>}
      {(Object.keys(choices) as (keyof typeof choices)[]).map((name) => (
        <SegmentedControl
          key={name}
          label={t(`page.${name}`)}
          value={settings.value[name]}
          values={choices[name]}
          nameOf={(value) => textFor(`page.${name}.${value}`)}
          onChange={(value) => changeSettings({ [name]: value })}
        />
      ))}
      <Preference name="sound" />
      <Preference name="shortcuts" />
      {isSite && <Storage />}
      {OtherDevice && <OtherDevice />}
      <details>
        <summary>{t("page.keys")}</summary>
        <dl class="keys">
          {keys.map(([key, effect]) => (
            <div key={key}>
              <dt>
                <kbd>{key}</kbd>
              </dt>
              <dd>{t(effect)}</dd>
            </div>
          ))}
        </dl>
      </details>
    </>
  );
}
