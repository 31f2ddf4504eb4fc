import { FileUp } from "lucide";
import { useState } from "preact/hooks";
import { errorOfCode } from "../app/notices";
import { t } from "../app/texts";
import { EncodingChooser } from "../files/EncodingChooser";
import { asUtf8, type Preview, previewsOf, textOf } from "../files/encodings";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { useAttempt } from "../ui/useAttempt";

const maxMebibytes = 8;

type OnText = (text: string, name: string) => unknown;
type Unread = { file: File; previews: Preview[] };

const refuse = async (code: string, values?: Record<string, string>) => Promise.reject(await errorOfCode(code, values));

/** It is modal, so that the form behind it cannot be sent without the file. */
function EncodingDialog({ file, previews, onText, onClose }: Unread & { onText: OnText; onClose(): void }) {
  const [encoding, setEncoding] = useState("");
  const [errorMessage, attempt] = useAttempt();
  const use = async () => {
    const converted = await asUtf8(file, encoding);
    if (!converted) return refuse("file-not-text");
    await onText(await converted.text(), file.name);
    onClose();
  };
  const footer = (
    <>
      {errorMessage}
      <Button look="primary" label={t("event.file.use")} disabled={!encoding} onClick={attempt(use)} />
    </>
  );
  return (
    <Dialog title={t("event.file.encoding")} footer={footer} onClose={onClose}>
      <EncodingChooser name={file.name} previews={previews} value={encoding} onChange={setEncoding} />
    </Dialog>
  );
}

/** A button that reads a file of text, and a way to read a dropped one. It asks for the encoding of one that is not UTF-8. */
export function useTextFile(label: string, onText: OnText) {
  const [asked, setAsked] = useState<Unread>();
  const [errorMessage, attempt] = useAttempt();
  const read = (file: File | undefined) =>
    attempt(async () => {
      setAsked(undefined);
      if (!file) return;
      if (file.size > maxMebibytes << 20) return refuse("event-too-large", { max: String(maxMebibytes) });
      const previews = await previewsOf(file);
      if (!previews) return onText(await textOf(file), file.name);
      if (previews.length === 0 || /\.(xlsx?|ods|numbers)$/i.test(file.name)) return refuse("file-not-text");
      setAsked({ file, previews });
    })();
  const chooser = (
    <>
      <label class="button is-plain file-button">
        <Icon shape={FileUp} />
        {label}
        <input
          type="file"
          class="spoken"
          onChange={({ currentTarget }) => read(currentTarget.files?.[0]).then(() => (currentTarget.value = ""))}
        />
      </label>
      {asked && <EncodingDialog {...asked} onText={onText} onClose={() => setAsked(undefined)} />}
      {errorMessage}
    </>
  );
  const onDrop = (event: DragEvent) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation(); // or it would be imported as games
    void read(event.dataTransfer.files[0]);
  };
  return { chooser, onDrop };
}
