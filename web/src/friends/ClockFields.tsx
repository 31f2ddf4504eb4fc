import { useState } from "preact/hooks";
import type { Control } from "../api/types";
import { formatDuration } from "../app/format";
import { t } from "../app/texts";
import { SegmentedControl, TextField } from "../ui/fields";

const presets = ["none", "1+1", "3+2", "5+3", "10+5", "30+0", "days", "custom"];
const dayChoices = ["1", "2", "3", "7", "14"];

export const describeTimeControl = (control: Control | null) =>
  control?.days
    ? t("page.clock.terms.days", { time: formatDuration(control.days * 24 * 3600) })
    : control
      ? t(control.increment ? "page.clock.terms" : "page.clock.terms.plain", {
          time: formatDuration(control.seconds),
          increment: formatDuration(control.increment),
        })
      : t("page.clock.off");

/** Text that is not a number is sent as -1, so that all validation is done by the server. */
export function numberIn(text: string, scale = 1) {
  const number = Number(text.trim().replace(",", ".")) * scale;
  return Math.abs(number) < 1e9 ? Math.round(number) : -1;
}

const timeControlOf = (minutes = "", increment = "") => ({
  seconds: numberIn(minutes, 60),
  increment: numberIn(increment, 1),
});

function presetOf(control: Control | undefined) {
  const name = control && `${control.seconds / 60}+${control.increment}`;
  return !name ? "none" : control.days ? "days" : presets.includes(name) ? name : "custom";
}

/** Given a clock to begin with, it does not offer to play without one. */
export function ClockFields({
  initial,
  onChange,
}: {
  initial?: Control;
  onChange(control: Control | undefined): void;
}) {
  const [preset, setPreset] = useState(presetOf(initial));
  const [[minutes, increment], setTyped] = useState(
    initial?.seconds ? [String(initial.seconds / 60), String(initial.increment)] : ["15", "10"],
  );
  const [days, setDays] = useState(String(initial?.days || 3));
  const chooseDays = (chosen: string) => {
    setDays(chosen);
    onChange({ seconds: 0, increment: 0, days: Number(chosen) });
  };
  const type = (minutes = "", increment = "") => {
    setTyped([minutes, increment]);
    onChange(timeControlOf(minutes, increment));
  };
  const choose = (chosen: string) => {
    setPreset(chosen);
    if (chosen === "none") onChange(undefined);
    else if (chosen === "days") chooseDays(days);
    else type(...(chosen === "custom" ? [minutes, increment] : chosen.split("+")));
  };
  const nameOf = (name: string) =>
    name === "none" || name === "days" || name === "custom" ? t(`page.clock.${name}`) : name;
  return (
    <>
      <SegmentedControl
        label={t("page.clock")}
        value={preset}
        values={presets.slice(initial ? 1 : 0)}
        nameOf={nameOf}
        onChange={choose}
      />
      {preset === "days" && (
        <SegmentedControl
          label={t("page.clock.days.label")}
          value={days}
          values={dayChoices}
          nameOf={String}
          onChange={chooseDays}
        />
      )}
      {preset === "custom" && (
        <div class="pairs">
          <TextField
            numeric
            label={t("page.clock.minutes")}
            value={minutes ?? ""}
            onChange={(text) => type(text, increment)}
          />
          <TextField
            numeric
            label={t("page.clock.increment")}
            value={increment ?? ""}
            onChange={(text) => type(minutes, text)}
          />
        </div>
      )}
    </>
  );
}
