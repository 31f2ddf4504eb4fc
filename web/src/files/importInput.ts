// Files and text that are dropped or pasted anywhere on the page.
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

export interface ImportInput {
  files?: File[];
  text?: string;
}

/** The files or text given to the import dialog. It is open while this is set. */
export const importInput = signal<ImportInput | undefined>(undefined);

/** Counts the imports, so that a list of games knows to load again. */
export const importCount = signal(0);

export function openImportDialog(what: ImportInput = {}) {
  importInput.value = what;
}

export function useDropAndPaste() {
  useLayoutEffect(() => {
    const done = new AbortController();
    const options = { signal: done.signal };
    const receive = (event: Event, data: DataTransfer | null) => {
      const text = data?.getData("text").trimEnd();
      // Spreadsheets and word processors copy a picture of the text along with it.
      const files = [...(data?.files ?? [])].filter(({ type }) => !(text && type.startsWith("image/")));
      const inField = event.target instanceof Element && event.target.matches("input, textarea");
      if (files.length === 0 && (inField || !text || event.type === "drop")) return;
      event.preventDefault();
      openImportDialog(files.length > 0 ? { files } : { text });
    };
    addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
      options,
    );
    addEventListener("drop", (event) => receive(event, event.dataTransfer), options);
    addEventListener("paste", (event) => receive(event, event.clipboardData), options);
    return () => done.abort();
  }, []);
}
