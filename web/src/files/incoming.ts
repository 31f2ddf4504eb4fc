// Files and text that are dropped or pasted anywhere on the page.
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

export interface Incoming {
  files?: File[];
  text?: string;
}

/** What the import dialog has been handed. It is open while this is set. */
export const incoming = signal<Incoming | undefined>(undefined);

/** Counts the imports, so that a list of games knows to load again. */
export const imports = signal(0);

export function offerImport(what: Incoming = {}) {
  incoming.value = what;
}

export function useIncoming() {
  useLayoutEffect(() => {
    const done = new AbortController();
    const options = { signal: done.signal };
    const take = (event: Event, data: DataTransfer | null) => {
      const text = data?.getData("text").trimEnd();
      // Spreadsheets and word processors copy a picture of the text along with it.
      const files = [...(data?.files ?? [])].filter(({ type }) => !(text && type.startsWith("image/")));
      const inField = event.target instanceof Element && event.target.matches("input, textarea");
      if (files.length === 0 && (inField || !text || event.type === "drop")) return;
      event.preventDefault();
      offerImport(files.length > 0 ? { files } : { text });
    };
    addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
      options,
    );
    addEventListener("drop", (event) => take(event, event.dataTransfer), options);
    addEventListener("paste", (event) => take(event, event.clipboardData), options);
    return () => done.abort();
  }, []);
}
