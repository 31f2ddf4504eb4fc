import { FileUp } from "lucide";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { ApiError, upload } from "../api/client";
import { route } from "../api/routes";
import type { Imported } from "../api/study";
import { catalogue } from "../app/catalogue";
import { gameName } from "../app/names";
import { serverMessage } from "../app/notices";
import { addressOf, navigate } from "../app/router";
import { loadSettings, settings, settingsSaved } from "../app/settings";
import { TaskQueue } from "../app/tasks";
import { t, textFor } from "../app/texts";
import { ReadingChooser } from "../study/ReadingChooser";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Select } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { EncodingChooser } from "./EncodingChooser";
import { asUtf8, type Preview, previewsOf, textOf } from "./encodings";
import { HeldReadings } from "./HeldReadings";
import { type ImportInput, importCount } from "./importInput";
import { type Outcome, OutcomeOf } from "./Outcome";
import { findReadings, hasBoard, isOnlyBoard, maxBoardTextLength, nothingFound } from "./pastedBoards";

const maxFileMebibytes = 256;
const mebibyte = 1 << 20;

const maxProblems = "20000";

const choices = {
  layout: ["pits-first", "ring", "store-first", "picture"],
  numbering: ["around", "ring", "side", "distance"],
};

type Answers = Partial<Record<Imported["questions"][number], string>>;

/** Counts the games that an earlier try at a file saved as imported, and not as here already. */
function withEarlierAttempt(earlier: Outcome | undefined, outcome: Outcome): Outcome {
  const [saved, answer] = [earlier?.answer?.imported ?? 0, outcome.answer];
  if (!answer || answer.duplicates < saved) return outcome;
  return {
    ...outcome,
    answer: { ...answer, imported: answer.imported + saved, duplicates: answer.duplicates - saved },
  };
}

export function ImportDialog({ input, onClose }: { input: ImportInput; onClose(): void }) {
  const [text, setText] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const [answers, setAnswers] = useState<Answers>({});
  const [found, setFound] = useState(nothingFound);
  const rules = answers.rules ?? "";
  const [progress, setProgress] = useState<number>();
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  // The files that are not in UTF-8, and the encodings that the person has chosen for them.
  const [previews, setPreviews] = useState(new Map<File, Preview[]>());
  const [encodings, setEncodings] = useState(new Map<File, string>());
  const results = useRef<HTMLDivElement>(null);
  const queue = useMemo(() => new TaskQueue(console.error), []);
  useEffect(() => () => queue.stop(), []);
  useEffect(() => void results.current?.scrollIntoView({ block: "nearest" }), [outcomes]);

  const usualRules = settings.value.setup.rules;

  /** It gives no outcome for a board on its own, which it offers as if it had been pasted. */
  const sendOne = async (
    file: File,
    alone: boolean,
    given: Answers,
    abort: AbortSignal,
  ): Promise<Outcome | undefined> => {
    const { name } = file;
    if (file.size > maxFileMebibytes * mebibyte)
      return { name, errorMessage: t("page.import.tooLarge", { max: maxFileMebibytes }) };
    try {
      setProgress(0);
      const encoding = encodings.get(file);
      const candidates = encoding ? undefined : await previewsOf(file);
      if (candidates?.length === 0) return { name, errorMessage: t("page.import.notText") };
      if (candidates) {
        setPreviews((earlier) => new Map(earlier).set(file, candidates));
        return { name, errorMessage: t("page.import.encoding.hint") };
      }
      const body = encoding ? await asUtf8(file, encoding) : file;
      if (!body) return { name, errorMessage: t("page.import.encoding.hint") };
      const short = body.size < maxBoardTextLength ? await textOf(body) : "";
      const asBoard = await findReadings(short, given.rules ?? "", usualRules);
      // Pasted text has had its boards on offer already, so Import means that it is a game.
      if (alone && name !== "" && hasBoard(asBoard)) {
        editText(short);
        return undefined;
      }
      if (isOnlyBoard(asBoard, short)) return { name, errorMessage: t("page.import.board") };
      const address = route("import", { ask: "yes", problems: maxProblems, ...given });
      const answer = await upload(address, body, setProgress, abort);
      const noGame = answer.failed > 0 && answer.imported + answer.duplicates + answer.held === 0;
      const message = noGame ? asBoard.boardError : undefined;
      return { name, answer, errorMessage: message && t("page.import.asBoard", { message }) };
    } catch (error) {
      return { name, errorMessage: error instanceof ApiError ? serverMessage(error.details) : t("page.import.cutOff") };
    } finally {
      await settingsSaved().then(loadSettings); // an archive has lessons and settings too
      importCount.value++;
    }
  };
  const send = (chosen: File[], tried: Outcome[] = [], given = answers) =>
    queue.start(async (abort) => {
      setOutcomes([]);
      for (const [index, file] of chosen.entries()) {
        if (abort.aborted) break;
        const outcome = await sendOne(file, chosen.length === 1, given, abort);
        if (outcome) setOutcomes((earlier) => [...earlier, withEarlierAttempt(tried[index], outcome)]);
      }
      setProgress(undefined);
    });
  // A layout or a numbering was chosen for one text, and says nothing of the next.
  const keptAnswers: Answers = rules ? { rules } : {};
  const importFiles = (chosen: File[]) => {
    setText("");
    setFiles(chosen);
    setAnswers(keptAnswers);
    send(chosen, [], keptAnswers);
  };
  const editText = (typed: string) => {
    setText(typed);
    setAnswers(keptAnswers);
    setFiles([]);
    setOutcomes([]);
  };
  useEffect(() => (input.files ? importFiles(input.files) : editText(input.text ?? "")), [input]);
  useEffect(() => {
    let current = true;
    setFound(nothingFound);
    findReadings(text, rules, usualRules).then((next) => current && setFound(next));
    return () => {
      current = false;
    };
  }, [text, rules, usualRules]);

  const games = outcomes.flatMap(({ answer }) => answer?.games ?? []);
  const unfinished = outcomes.length === 0 || outcomes.some(({ answer }) => !answer || answer.failed + answer.held > 0);
  const questions = [...new Set(outcomes.flatMap(({ answer }) => answer?.questions ?? []))];
  const undecoded = files.filter((file) => previews.has(file));
  const asking = questions.length + undecoded.length > 0;
  const unanswered = questions.some((question) => !answers[question]) || undecoded.some((file) => !encodings.get(file));
  const busy = progress !== undefined;
  const held = outcomes.reduce((sum, { answer }) => sum + (answer?.held ?? 0), 0);
  const heldReadings = outcomes.find(({ answer }) => answer?.readings)?.answer?.readings ?? [];
  // One game's readings are the whole choice. Other games may need other answers.
  const listed = held === 1 ? questions.filter((question) => question !== heldReadings[0]?.question) : questions;
  const sendAgain = (given: Answers) => send(files.length > 0 ? files : [new File([text], "")], outcomes, given);
  const chooseRules = (chosen: string) => {
    setAnswers({ ...answers, rules: chosen });
    if (files.length === 0 && games.length === 0 && !asking) setOutcomes([]); // they were errors under other rules
  };
  const closeAndGoTo = (path: string) => () => {
    onClose();
    navigate(path);
  };
  const footer = (
    <>
      {/* The games are saved after the upload, for a time that is not known. */}
      {busy && (
        <progress key={progress < 1} aria-label={t("page.import")} value={progress < 1 ? progress : undefined} />
      )}
      {unfinished && !isOnlyBoard(found, text) && (
        <Button
          look={games.length > 0 ? "plain" : "primary"}
          label={t(outcomes.length > 0 && !asking ? "page.retry" : "page.import")}
          disabled={busy || (files.length === 0 && text.trim() === "") || unanswered}
          onClick={() => sendAgain(answers)}
        />
      )}
      {games.length === 1 && <Button label={t("page.review")} onClick={closeAndGoTo(`/review/${games[0]}`)} />}
      {games.length === 1 && (
        <Button look="primary" label={t("page.analyse")} onClick={closeAndGoTo(`/analysis/${games[0]}`)} />
      )}
      {games.length > 1 && <Button look="primary" label={t("page.nav.games")} onClick={closeAndGoTo("/games")} />}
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
            importFiles([...(currentTarget.files ?? [])]);
            currentTarget.value = ""; // so that a file can be corrected and chosen again
          }}
        />
      </label>
      <label class="field">
        <span>{t("page.import.paste")}</span>
        <textarea rows={4} spellcheck={false} value={text} onInput={(event) => editText(event.currentTarget.value)} />
      </label>
      <Select
        label={t("page.import.rules")}
        value={rules}
        values={["", ...catalogue.value.games.map(({ name }) => name)]}
        nameOf={(name) => (name ? gameName(name) : t("page.import.ask"))}
        onChange={chooseRules}
      />
      {(["layout", "numbering"] as const).map(
        (question) =>
          (listed.includes(question) || answers[question]) && (
            <Select
              key={question}
              label={t(`page.${question}`)}
              value={answers[question] ?? ""}
              values={["", ...choices[question]]}
              nameOf={(choice) => (choice ? textFor(`page.${question}.${choice}`) : t("page.import.ask"))}
              onChange={(choice) => setAnswers({ ...answers, [question]: choice })}
            />
          ),
      )}
      {undecoded.map((file) => (
        <EncodingChooser
          key={file}
          name={file.name}
          previews={previews.get(file) ?? []}
          value={encodings.get(file) ?? ""}
          onChange={(encoding) => setEncodings(new Map(encodings).set(file, encoding))}
        />
      ))}
      <HeldReadings
        readings={heldReadings}
        onPick={({ question, answer }) => {
          const given = { ...answers, [question]: answer };
          setAnswers(given);
          sendAgain(given);
        }}
      />
      {found.readings.length > 0 && games.length === 0 && heldReadings.length === 0 && (
        <>
          <small>{t("page.readings.rules", { game: gameName(found.rules) })}</small>
          <ReadingChooser
            readings={found.readings}
            onPick={({ start, moves }) =>
              closeAndGoTo(addressOf("/analysis", { rules: found.rules, position: start, moves }))()
            }
          />
        </>
      )}
      <div ref={results} class="outcomes" role="status">
        {outcomes.map((outcome, index) => (
          <OutcomeOf key={index} {...outcome} />
        ))}
      </div>
    </Dialog>
  );
}
