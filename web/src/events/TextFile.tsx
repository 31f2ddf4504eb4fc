import { FileUp } from "lucide";
import { useState } from "preact/hooks";
import { errorOfCode } from "../app/notices";
import { EncodingChooser } from "../files/EncodingChooser";
import { asUtf8, type Preview, previewsOf, textOf } from "../files/encodings";
import { Icon } from "../ui/Icon";
import { useAttempt } from "../ui/useAttempt";

const maxMebibytes = 8;

/** A button that reads a file of text, and a way to read a dropped one. It asks for the encoding of one that is not UTF-8. */
export function useTextFile(label: string, onText: (text: string, name: string) => unknown) {
  const [asked, setAsked] = useState<{ file: File; previews: Preview[]; encoding: string }>();
  const [errorMessage, attempt] = useAttempt();
  const refuse = async (code: string, values?: Record<string, string>) =>
    Promise.reject(await errorOfCode(code, values));
  const read = (file: File | undefined) =>
    attempt(async () => {
      setAsked(undefined);
      if (!file) return;
      if (file.size > maxMebibytes << 20) return refuse("event-too-large", { max: String(maxMebibytes) });
      const previews = await previewsOf(file);
      if (!previews) return onText(await textOf(file), file.name);
      if (previews.length === 0 || /\.(xlsx?|ods|numbers)$/i.test(file.name)) return refuse("file-not-text");
      setAsked({ file, previews, encoding: "" });
    })();
  const choose = (encoding: string) =>
    attempt(async () => {
      if (!asked) return;
      setAsked({ ...asked, encoding });
      const converted = encoding && (await asUtf8(asked.file, encoding));
      if (converted) await onText(await converted.text(), asked.file.name);
      else if (encoding) await refuse("file-not-text");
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
      {asked && (
        <EncodingChooser name={asked.file.name} previews={asked.previews} value={asked.encoding} onChange={choose} />
      )}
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
