import { Shuffle } from "lucide";
import { useState } from "preact/hooks";
import { route } from "../api/routes";
import { addressOf, navigate, query } from "../app/router";
import { asSentence, plural, t } from "../app/texts";
import { useTitle } from "../app/title";
import { ErrorScreen } from "../shell/ErrorScreen";
import { useAddress } from "../study/useStudy";
import { Button } from "../ui/Button";
import { Select, TextField } from "../ui/fields";
import { useFetch } from "../ui/useFetch";
import { maxSetSize, setAddress, setInAddress } from "./addresses";
import { Diagram } from "./Diagram";
import { GameChoice } from "./GameChoice";
import { describeThemesAndRating, difficultyName, taskOf, themeName } from "./labels";

const pageSize = 24;
const randomPickCount = 6;

/** Where a coach picks the puzzles of a set. */
export function PickScreen() {
  const [set, changeSet] = useState(setInAddress);
  const [filter, setFilter] = useState({
    theme: query().get("theme") ?? "",
    difficulty: query().get("difficulty") ?? "",
  });
  const [shown, setShown] = useState(pageSize);
  const { rules, positions } = set;
  const { answer, errorMessage } = useFetch(route("puzzles", { rules, ...filter }));
  const themes = useFetch(route("practice", { rules })).answer?.themes ?? [];
  useTitle(t("page.puzzles.pick"));
  useAddress(addressOf("/pick", { rules, ...filter, title: set.title, set: positions.join() }));
  if (!answer) return errorMessage ? <ErrorScreen message={errorMessage} /> : null;

  const setPositions = (chosen: string[]) => changeSet({ ...set, positions: chosen.slice(0, maxSetSize) });
  const toggle = (position: string) =>
    setPositions(
      positions.includes(position) ? positions.filter((other) => other !== position) : [...positions, position],
    );
  const others = answer.puzzles.filter(({ position }) => !positions.includes(position));
  const addSome = () => {
    const drawn = new Set<number>();
    while (drawn.size < Math.min(randomPickCount, others.length)) drawn.add(Math.floor(Math.random() * others.length));
    setPositions([...positions, ...others.filter((_, index) => drawn.has(index)).map(({ position }) => position)]);
  };
  const setFilterField = (field: keyof typeof filter) => (value: string) => {
    setFilter({ ...filter, [field]: value });
    setShown(pageSize);
  };
  const chooseGame = (name: string) => {
    changeSet({ ...set, rules: name, positions: [] });
    setFilterField("theme")("");
  };
  const any = t("page.filter.any");
  const full = positions.length >= maxSetSize;
  return (
    <main class="sheet puzzles">
      <h1>{t("page.puzzles.pick")}</h1>
      <p class="lead">{t("page.puzzles.pick.lead", { max: maxSetSize })}</p>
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
          onChange={setFilterField("theme")}
        />
        <Select
          label={t("page.puzzles.difficulty")}
          value={filter.difficulty}
          values={["", "easy", "medium", "hard", "expert"]}
          nameOf={(difficulty) => (difficulty ? difficultyName(difficulty) : any)}
          onChange={setFilterField("difficulty")}
        />
      </div>
      <div class="toolbar pinned">
        <b role="status">{t("page.puzzles.picked", { picked: positions.length, max: maxSetSize })}</b>
        <Button
          icon={Shuffle}
          label={t("page.puzzles.addSome", { number: randomPickCount })}
          disabled={full || others.length === 0}
          onClick={addSome}
        />
        <Button label={t("page.puzzles.clear")} disabled={positions.length === 0} onClick={() => setPositions([])} />
        <Button
          look="primary"
          label={t("page.puzzles.finish")}
          disabled={positions.length === 0}
          onClick={() => navigate(setAddress("/set", set))}
        />
      </div>
      <p class="remark">{asSentence(answer.warning) || plural("puzzles.count", answer.puzzles.length)}</p>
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
                <small>{describeThemesAndRating(puzzle)}</small>
              </label>
            </li>
          ))}
      </ul>
      {answer.puzzles.length > shown && (
        <Button label={t("page.showMore")} onClick={() => setShown(shown + pageSize)} />
      )}
    </main>
  );
}
