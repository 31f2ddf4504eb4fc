// What the static site shows while its engine loads. The engine has the texts, so these few come with the page.
import { useMemo } from "preact/hooks";
import { boardOf } from "../api/notation";
import { layout } from "../app/device";
import { BoardAnimator } from "../board/animator";
import { Board } from "../board/Board";

function text(key: "loading" | "failed" | "noWebAssembly" | "retry"): string {
  const texts = JSON.parse(document.getElementById("boot-texts")?.textContent ?? "{}");
  const language = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag in texts) ?? "en";
  return texts[language]?.[`page.boot.${key}`] ?? "";
}

/** The board of a first game, which is all that a newcomer can have. */
function FirstBoard() {
  const animator = useMemo(() => {
    const still = new BoardAnimator(() => ({ sowingInterval: 0, motion: false, sound: () => {} }));
    still.show(boardOf([...Array(12).fill(4), 0, 0]));
    return still;
  }, []);
  const orientation = { near: "south", clockwise: false, upright: layout.value === "upright" } as const;
  return (
    <Board
      animator={animator}
      name="Sower"
      orientation={orientation}
      labels="numbers"
      parity={false}
      active={undefined}
      rings={{}}
      controls={() => null}
    />
  );
}

export function LoadingScreen({ firstVisit, errorMessage }: { firstVisit: boolean; errorMessage?: string }) {
  const canRun = "WebAssembly" in globalThis;
  const failed = errorMessage || !canRun;
  return (
    <div class="boot">
      {firstVisit && !failed && <FirstBoard />}
      {failed ? (
        <p role="alert">
          {text(canRun ? "failed" : "noWebAssembly")} {canRun && <small>{errorMessage}</small>}
          <button type="button" class="button is-primary" onClick={() => location.reload()}>
            {text("retry")}
          </button>
        </p>
      ) : (
        <label>
          {text("loading")} <progress />
        </label>
      )}
    </div>
  );
}
