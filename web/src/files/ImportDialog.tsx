import { FileUp } from "lucide";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Refusal, upload } from "../api/client";
import type { Imported } from "../api/study";
import { catalogue } from "../app/catalogue";
import { gameName } from "../app/names";
import { navigate } from "../app/router";
import { TaskQueue } from "../app/tasks";
import { counted, sentences, t } from "../app/texts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Select } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { type Incoming, imports } from "./incoming";

const largestFile = 256;
const mebibyte = 1 << 20;

interface Outcome {
  name: string;
  answer?: Imported;
  fault?: string;
}

function OutcomeOf({ name, answer, fault }: Outcome) {
  return (
    <div class="imported">
      {name && <bdi>{name}</bdi>}
      {fault && <p class="fault">{fault}</p>}
      {answer && (
        <b>
          {sentences(
            counted("page.import.saved", answer.imported),
            answer.duplicates > 0 && counted("page.import.known", answer.duplicates),
            answer.failed > 0 && counted("page.import.failed", answer.failed),
          )}
        </b>
      )}
      {answer && answer.problems.length > 0 && (
        <ul>
          {answer.problems.map(({ game, kind, message }, index) => (
            <li key={index} data-kind={kind}>
              {t(kind === "warning" ? "page.import.warning" : "page.import.error", { game, message })}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

export function ImportDialog({ handed, onClose }: { handed: Incoming; onClose(): void }) {
  const [text, setText] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const [rules, setRules] = useState("oware");
  const [progress, setProgress] = useState<number>();
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const results = useRef<HTMLDivElement>(null);
  const queue = useMemo(() => new TaskQueue(console.error), []);
  useEffect(() => () => queue.stop(), []);
  useEffect(() => void results.current?.scrollIntoView({ block: "nearest" }), [outcomes]);

  const sendOne = async (file: File, abort: AbortSignal): Promise<Outcome> => {
    const { name } = file;
    if (file.size > largestFile * mebibyte) return { name, fault: t("page.import.tooLarge", { max: largestFile }) };
    try {
      setProgress(0);
      return { name, answer: await upload<Imported>(`import?rules=${rules}`, file, setProgress, abort) };
    } catch (error) {
      return { name, fault: error instanceof Refusal ? error.message : t("page.import.cutOff") };
    } finally {
      imports.value++;
    }
  };
  const send = (chosen: File[]) =>
    queue.start(async (abort) => {
      setOutcomes([]);
      for (const file of chosen) {
        if (abort.aborted) break;
        const outcome = await sendOne(file, abort);
        setOutcomes((earlier) => [...earlier, outcome]);
      }
      setProgress(undefined);
    });
  const take = (chosen: File[]) => {
    setText("");
    setFiles(chosen);
    send(chosen);
  };
  const write = (typed: string) => {
    setText(typed);
    setFiles([]);
    setOutcomes([]);
  };
  useEffect(() => (handed.files ? take(handed.files) : write(handed.text ?? "")), [handed]);

  const games = outcomes.flatMap(({ answer }) => answer?.games ?? []);
  const unfinished = outcomes.length === 0 || outcomes.some(({ answer }) => !answer || answer.failed > 0);
  const busy = progress !== undefined;
  const leaveFor = (path: string) => () => {
    onClose();
    navigate(path);
  };
  const footer = (
    <>
      {busy && <progress aria-label={t("page.import")} value={progress} />}
      {unfinished && (
        <Button
          look={games.length > 0 ? "plain" : "primary"}
          label={t(outcomes.length > 0 ? "page.retry" : "page.import")}
          disabled={busy || (files.length === 0 && text.trim() === "")}
          onClick={() => send(files.length > 0 ? files : [new File([text], "")])}
        />
      )}
      {games.length === 1 && <Button label={t("page.review")} onClick={leaveFor(`/review/${games[0]}`)} />}
      {games.length === 1 && (
        <Button look="primary" label={t("page.analyse")} onClick={leaveFor(`/analysis/${games[0]}`)} />
      )}
      {games.length > 1 && <Button look="primary" label={t("page.nav.games")} onClick={leaveFor("/games")} />}
    </>
  );

  return (
    <Dialog title={t("page.import.title")} footer={footer} onClose={onClose}>
      <label class="dropzone">
        <Icon shape={FileUp} />
        <span>
          <b>{t("page.import.choose")}</b> <small>{t("page.import.formats")}</small>
        </span>
        <input
          type="file"
          multiple
          onChange={({ currentTarget }) => {
            take([...(currentTarget.files ?? [])]);
            currentTarget.value = ""; // so that a file can be corrected and chosen again
          }}
        />
      </label>
      <label class="field">
        <span>{t("page.import.paste")}</span>
        <textarea rows={4} spellcheck={false} value={text} onInput={(event) => write(event.currentTarget.value)} />
      </label>
      <Select
        label={t("page.import.rules")}
        value={rules}
        values={catalogue.value.games.map(({ name }) => name)}
        nameOf={gameName}
        onChange={setRules}
      />
      <div ref={results} class="outcomes" role="status">
        {outcomes.map((outcome, index) => (
          <OutcomeOf key={index} {...outcome} />
        ))}
      </div>
    </Dialog>
  );
}
