import { t } from "../app/texts";
import { Select } from "../ui/fields";
import type { Preview } from "./encodings";

const optionLength = 30;

/** Lists the encodings that a file may be in, each with a sample, and previews the chosen one. */
export function EncodingChooser(props: {
  name: string;
  previews: Preview[];
  value: string;
  onChange(encoding: string): void;
}) {
  const { name, previews, value, onChange } = props;
  const linesIn = (chosen: string) => previews.find(({ encoding }) => encoding === chosen)?.lines ?? [];
  return (
    <>
      <Select
        label={t("page.import.encoding", { name })}
        value={value}
        values={["", ...previews.map(({ encoding }) => encoding)]}
        nameOf={(encoding) =>
          encoding ? `${encoding}: ${linesIn(encoding)[0]?.slice(0, optionLength) ?? ""}` : t("page.import.ask")
        }
        onChange={onChange}
      />
      {value && <pre class="encoding-preview">{linesIn(value).join("\n")}</pre>}
    </>
  );
}
