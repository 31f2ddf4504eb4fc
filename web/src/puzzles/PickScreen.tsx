import { Shuffle } from "lucide";
import { useState } from "preact/hooks";
import type { Practice, Puzzles } from "../api/puzzles";
import { addressOf, navigate, query } from "../app/router";
import { counted, t } from "../app/texts";
import { useTitle } from "../app/title";
import { DeadEnd } from "../shell/DeadEnd";
import { useAddress } from "../study/useStudy";
import { Button } from "../ui/Button";
import { Select, TextField } from "../ui/fields";
import { useAnswer } from "../ui/useAnswer";
import { largestSet, setAddress, setInAddress } from "./addresses";
import { Diagram } from "./Diagram";
import { GameChoice } from "./GameChoice";
import { difficultyName, taskOf, themeName, traitsOf } from "./words";

const atATime = 24;
const handful = 6;

/** Where a coach picks the puzzles of a set. */
export function PickScreen() {
  const [set, changeSet] = useState(setInAddress);
  const [filter, setFilter] = useState({
    theme: query().get("theme") ?? "",
    difficulty: query().get("difficulty") ?? "",
  });
  const [shown, setShown] = useState(atATime);
  const { rules, positions } = set;
  const { answer, fault } = useAnswer<Puzzles>(addressOf("puzzles", { rules, ...filter }));
  const themes = useAnswer<Practice>(addressOf("practice", { rules })).answer?.themes ?? [];
  useTitle(t("page.puzzles.pick"));
  useAddress(addressOf("/pick", { rules, ...filter, title: set.title, set: positions.join() }));
  if (!answer) return fault ? <DeadEnd message={fault} /> : null;

  const keep = (kept: string[]) => changeSet({ ...set, positions: kept.slice(0, largestSet) });
  const toggle = (position: string) =>
    keep(positions.includes(position) ? positions.filter((other) => other !== position) : [...positions, position]);
  const others = answer.puzzles.filter(({ position }) => !positions.includes(position));
  const addSome = () => {
    const drawn = new Set<number>();
    while (drawn.size < Math.min(handful, others.length)) drawn.add(Math.floor(Math.random() * others.length));
    keep([...positions, ...others.filter((_, index) => drawn.has(index)).map(({ position }) => position)]);
  };
  const narrow = (field: keyof typeof filter) => (value: string) => {
    setFilter({ ...filter, [field]: value });
    setShown(atATime);
  };
  const chooseGame = (name: string) => {
    changeSet({ ...set, rules: name, positions: [] });
    narrow("theme")("");
  };
  const any = t("page.filter.any");
  const full = positions.length >= largestSet;
  return (
    <main class="sheet puzzles">
      <h1>{t("page.puzzles.pick")}</h1>
      <p class="lead">{t("page.puzzles.pick.lead", { max: largestSet })}</p>
      <div class="toolbar">
        <TextField
          label={t("page.puzzles.title")}
          value={set.title}
          maxLength={80}
          onChange={(title) => changeSet({ ...set, title })}
        />
        <GameChoice rules={rules} onChange={chooseGame} />
        <Select
          label={t("page.puzzles.theme")}
          value={filter.theme}
          values={["", ...themes.map(({ theme }) => theme)]}
          nameOf={(theme) => (theme ? themeName(theme) : any)}
          onChange={narrow("theme")}
        />
        <Select
          label={t("page.puzzles.difficulty")}
          value={filter.difficulty}
          values={["", "easy", "medium", "hard", "expert"]}
          nameOf={(difficulty) => (difficulty ? difficultyName(difficulty) : any)}
          onChange={narrow("difficulty")}
        />
      </div>
      <div class="toolbar pinned">
        <b role="status">{t("page.puzzles.picked", { picked: positions.length, max: largestSet })}</b>
        <Button
          icon={Shuffle}
          label={t("page.puzzles.addSome", { number: handful })}
          disabled={full || others.length === 0}
          onClick={addSome}
        />
        <Button label={t("page.puzzles.clear")} disabled={positions.length === 0} onClick={() => keep([])} />
        <Button
          look="primary"
          label={t("page.puzzles.finish")}
          disabled={positions.length === 0}
          onClick={() => navigate(setAddress("/set", set))}
        />
      </div>
      <p class="remark">{answer.warning || counted("puzzles.count", answer.puzzles.length)}</p>
      <ul class="diagrams">
        {answer.puzzles
          .filter(({ position }, index) => index < shown || positions.includes(position))
          .map((puzzle) => (
            <li key={puzzle.position}>
              <label class="card">
                <input
                  type="checkbox"
                  checked={positions.includes(puzzle.position)}
                  disabled={full && !positions.includes(puzzle.position)}
                  onChange={() => toggle(puzzle.position)}
                />
                <b>{taskOf(puzzle)}</b>
                <Diagram puzzle={puzzle} />
                <small>{traitsOf(puzzle)}</small>
              </label>
            </li>
          ))}
      </ul>
      {answer.puzzles.length > shown && <Button label={t("page.showMore")} onClick={() => setShown(shown + atATime)} />}
    </main>
  );
}
