// Files that are not in UTF-8. The browser's own decoder previews and converts them, so the engine
// needs no tables.

/** The encodings on offer: those of Sower's languages, and then other common ones. */
const encodings = [
  ...["windows-1251", "windows-1252", "windows-1254", "utf-16le", "utf-16be", "koi8-r", "ibm866", "x-mac-cyrillic"],
  ...["macintosh", "windows-1250", "windows-1253", "windows-1255", "windows-1256", "windows-1257"],
  ...["gb18030", "big5", "shift_jis", "euc-kr"],
];

const previewLines = 4;
const previewLineLength = 80;
const sampleBytes = 64 << 10;
const chunkBytes = 1 << 20;

/** Some lines of a file, as they read in one encoding. */
export interface Preview {
  encoding: string;
  lines: string[];
}

/** Where the first chunk that is not UTF-8 text begins, or undefined if there is none. */
async function firstBadChunk(file: Blob): Promise<number | undefined> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let start = 0; start < file.size; start += sampleBytes) {
    const bytes = await file.slice(start, start + sampleBytes).arrayBuffer();
    try {
      if (decoder.decode(bytes, { stream: start + sampleBytes < file.size }).includes("\0")) return start;
    } catch {
      return start;
    }
  }
  return undefined;
}

/** The kind of UTF-16 that a file's byte-order mark names, if it has such a mark. */
async function markedEncoding(file: Blob): Promise<string | undefined> {
  const mark = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join();
  return { "255,254": "utf-16le", "254,255": "utf-16be" }[mark];
}

/** The lines with letters outside ASCII, since the encodings differ there, or else the first ones. */
function tellingLines(text: string): string[] {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  const telling = lines.flatMap((line) => {
    const at = line.search(/\P{ASCII}/u);
    return at < 0 ? [] : [line.slice(Math.max(at - previewLineLength / 2, 0))];
  });
  return [...new Set(telling.length > 0 ? telling : lines)]
    .slice(0, previewLines)
    .map((line) => line.slice(0, previewLineLength));
}

/**
 * The encodings that a file may be in, which are none for a binary file. It is undefined for a file
 * that needs no choice: UTF-8, or UTF-16 with a byte-order mark.
 */
export async function previewsOf(file: Blob): Promise<Preview[] | undefined> {
  const start = (await markedEncoding(file)) ? undefined : await firstBadChunk(file);
  if (start === undefined) return undefined;
  const sample = await file.slice(Math.max(start - 2, 0), start + sampleBytes).arrayBuffer();
  return encodings.flatMap((encoding) => {
    const text = new TextDecoder(encoding).decode(sample, { stream: true });
    return text.includes("\0") || text.includes("\ufffd") ? [] : [{ encoding, lines: tellingLines(text) }];
  });
}

/** Converts a file. It is undefined if some of its bytes mean nothing in the encoding. */
export async function asUtf8(file: Blob, encoding: string): Promise<Blob | undefined> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const parts: Blob[] = [];
  for (let start = 0; start < file.size; start += chunkBytes) {
    const bytes = await file.slice(start, start + chunkBytes).arrayBuffer();
    try {
      parts.push(new Blob([decoder.decode(bytes, { stream: start + chunkBytes < file.size })]));
    } catch {
      return undefined;
    }
  }
  return new Blob(parts);
}

/** The text of a file that needs no choice of encoding. */
export async function textOf(file: Blob): Promise<string> {
  return new TextDecoder((await markedEncoding(file)) ?? "utf-8").decode(await file.arrayBuffer());
}
