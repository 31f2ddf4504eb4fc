// What the static site shows while its engine loads. The engine has the texts, so these few come with the page.
import { useMemo } from "preact/hooks";
import { boardOf } from "../api/notation";
import { layout } from "../app/device";
import { Board } from "../board/Board";
import { Stage } from "../board/stage";

function text(key: "loading" | "failed" | "retry"): string {
  const texts = JSON.parse(document.getElementById("boot-texts")?.textContent ?? "{}");
  const language = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag in texts) ?? "en";
  return texts[language]?.[`page.boot.${key}`] ?? "";
}

/** The board of a first game, which is all that a newcomer can have. */
function FirstBoard() {
  const stage = useMemo(() => {
    const still = new Stage(() => ({ beat: 0, motion: false, sound: () => {} }));
    still.show(boardOf([...Array(12).fill(4), 0, 0]));
    return still;
  }, []);
  const orientation = { near: "south", clockwise: false, upright: layout.value === "upright" } as const;
  return (
    <Board
      stage={stage}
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

export function Boot({ firstVisit, fault }: { firstVisit: boolean; fault?: string }) {
  return (
    <div class="boot">
      {firstVisit && !fault && <FirstBoard />}
      {fault ? (
        <p role="alert">
          {text("failed")} <small>{fault}</small>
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
