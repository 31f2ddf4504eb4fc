import { Check, Copy } from "lucide";
import { useRef, useState } from "preact/hooks";
import { t } from "../app/texts";
import { Button } from "./Button";

export function Copyable({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = async () => {
    field.current?.select();
    // The clipboard is closed to a page that is served over a network without encryption.
    const done = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    if (done || document.execCommand("copy")) setCopied(text);
  };
  return (
    <div class="copyable">
      <label class="field">
        <span>{label}</span>
        <input ref={field} type="text" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Button
        icon={copied === text ? Check : Copy}
        label={t(copied === text ? "page.copied" : "page.copy")}
        onClick={copy}
      />
    </div>
  );
}
