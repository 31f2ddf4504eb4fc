import { Download, Presentation, Settings } from "lucide";
import { useState } from "preact/hooks";
import { getFile } from "../api/client";
import { route } from "../api/routes";
import { catalogue } from "../app/catalogue";
import { showError } from "../app/notices";
import { addressOf, linkTo } from "../app/router";
import { t } from "../app/texts";
import { download } from "../files/download";
import { ShareableLink } from "../friends/ShareableLink";
import { Button, Link } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { Icon } from "../ui/Icon";
import { roundsWarning } from "./names";
import { type Choices, SetupFields } from "./SetupFields";
import type { EventProps } from "./useEvent";

const extensions = {
  trf: ".trf",
  standings: "-standings.csv",
  pairings: "-pairings.csv",
  teams: "-teams.csv",
  event: ".json",
};

function SetupDialog({ event, take, onClose }: EventProps & { onClose(): void }) {
  const [setup, setSetup] = useState<Choices>(event.setup);
  const warning = roundsWarning(setup, event.entered, event.safeRounds);
  const hasGames = event.rounds.some(
    ({ started, boards }) => started || boards.some(({ entered }) => entered.slice(1).some(Boolean)),
  );
  return (
    <FormDialog
      title={t("page.settings")}
      label={t("event.save")}
      submit={() => take({ kind: "setup", setup })}
      onClose={onClose}
    >
      <SetupFields value={setup} begun={event.paired > 0} hasGames={hasGames} onChange={setSetup} />
      {warning && <p class="warning">{warning}</p>}
    </FormDialog>
  );
}

/** An event's settings, link, papers and files. */
export function More(props: EventProps) {
  const { event, take } = props;
  const { id, arbiter, setup } = event;
  const [changing, setChanging] = useState(false);
  const save = async (format: keyof typeof extensions) => {
    const name = setup.name + extensions[format];
    const file = await getFile(route("events/{id}/export", { id, format }));
    // Excel needs a byte-order mark, which the static site's engine loses. Reading the text drops a host's.
    download(name, name.endsWith(".csv") ? `\ufeff${await file.text()}` : file);
  };
  const formats = (Object.keys(extensions) as (keyof typeof extensions)[]).filter(
    (format) => (format !== "event" || arbiter) && (format !== "teams" || event.teams.length > 0),
  );
  return (
    <div class="columns">
      <section class="box">
        {arbiter && <Button icon={Settings} label={t("event.settings")} onClick={() => setChanging(true)} />}
        <Link to={addressOf(`/event/${id}`, { projector: "yes" })} class="button is-plain">
          <Icon shape={Presentation} />
          {t("event.projector")}
        </Link>
        {event.paired > 0 &&
          (["pairings", "sheets", "crosstable", "standings"] as const).map((print) => (
            <Link key={print} to={addressOf(`/event/${id}`, { print })} class="button is-plain">
              {t(`event.print.${print}`)}
            </Link>
          ))}
      </section>
      {catalogue.value.role === "visitor" && (
        <section class="box">
          <p>{t(setup.private ? "event.link.private" : "event.link")}</p>
          <ShareableLink label={t("host.friend.link")} link={linkTo(`/event/${id}`)} />
        </section>
      )}
      <section class="box">
        <h2>{t("event.export")}</h2>
        {formats.map((format) => (
          <Button
            key={format}
            icon={Download}
            label={t(`event.export.${format}`)}
            onClick={() => save(format).catch(showError)}
          />
        ))}
        {arbiter && <small>{t("event.export.note")}</small>}
      </section>
      {arbiter && !event.rounds.some(({ started, finished }) => started && !finished) && (
        <Button label={t("event.delete")} onClick={() => take({ kind: "delete" }).catch(showError)} />
      )}
      {changing && <SetupDialog {...props} onClose={() => setChanging(false)} />}
    </div>
  );
}
