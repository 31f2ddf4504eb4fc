import { Shuffle } from "lucide";
import { useState } from "preact/hooks";
import { route } from "../api/routes";
import { LocalRecords } from "../app/localRecords";
import { done } from "../app/notices";
import { addressOf, navigate, query } from "../app/router";
import { asSentence, plural, t, textFor } from "../app/texts";
import { useTitle } from "../app/title";
import { useAddress } from "../study/useStudy";
import { Button } from "../ui/Button";
import { Select, TextField } from "../ui/fields";
import { useFetch } from "../ui/useFetch";
import { maxSetSize, type PuzzleSet, setAddress, setInAddress } from "./addresses";
import { Diagram } from "./Diagram";
import { GameChoice } from "./GameChoice";
import { describeThemesAndRating, difficultyName, themeName } from "./labels";

const pageSize = 24;
const randomPickCount = 6;

/** The puzzles last picked in each game. A set has one game, so those of the others wait here. */
const storedPicks = new LocalRecords<{ rules: string; positions: string[] }>("sower.picks.1");

function initialPicks(): Map<string, string[]> {
  const picks = new Map(storedPicks.all().map(({ rules, positions }) => [rules, positions]));
  const { rules, positions } = setInAddress();
  return positions.length > 0 ? picks.set(rules, positions) : picks;
}

type Filter = Record<"kind" | "theme" | "difficulty", string>;

function PuzzleList(props: { set: PuzzleSet; filter: Filter; onChange(positions: string[]): void }) {
  const { set, filter, onChange } = props;
  const { rules, positions } = set;
  const [shown, setShown] = useState(pageSize);
  const { answer, errorMessage } = useFetch(route("puzzles", { rules, ...filter }));
  const puzzles = answer?.puzzles ?? [];
  const toggle = (position: string) =>
    onChange(positions.includes(position) ? positions.filter((other) => other !== position) : [...positions, position]);
  const others = puzzles.filter(({ position }) => !positions.includes(position));
  const addSome = () => {
    const count = Math.min(randomPickCount, others.length, maxSetSize - positions.length);
    const drawn = new Set<number>();
    while (drawn.size < count) drawn.add(Math.floor(Math.random() * others.length));
    onChange([...positions, ...others.filter((_, index) => drawn.has(index)).map(({ position }) => position)]);
  };
  const clear = () => {
    onChange([]);
    done.value = { text: t("page.puzzles.cleared"), undo: () => onChange(positions) };
  };
  const full = positions.length >= maxSetSize;
  return (
    <>
      <div class="toolbar pinned">
        <b role="status">{t("page.puzzles.picked", { picked: positions.length, max: maxSetSize })}</b>
        <Button
          icon={Shuffle}
          label={t("page.puzzles.addSome", { number: randomPickCount })}
          disabled={full || others.length === 0}
          onClick={addSome}
        />
        <Button label={t("page.puzzles.clear")} disabled={positions.length === 0} onClick={clear} />
        <Button
          look="primary"
          label={t("page.puzzles.finish")}
          disabled={positions.length === 0}
          onClick={() => navigate(setAddress("/set", set))}
        />
      </div>
      <p class="remark" role={errorMessage ? "alert" : undefined}>
        {answer
          ? asSentence(answer.warning) || plural("puzzles.count", puzzles.length)
          : (errorMessage ?? t("page.puzzles.loading"))}
      </p>
      <ul class="diagrams">
        {puzzles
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
                <b>{puzzle.task}</b>
                <Diagram puzzle={puzzle} />
                <small>{describeThemesAndRating(puzzle)}</small>
              </label>
            </li>
          ))}
      </ul>
      {puzzles.length > shown && <Button label={t("page.showMore")} onClick={() => setShown(shown + pageSize)} />}
    </>
  );
}

/** Where a coach picks the puzzles of a set. */
export function PickScreen() {
  const [{ rules, title }, changeHeading] = useState<Omit<PuzzleSet, "positions">>(setInAddress);
  const [picks, setPicks] = useState(initialPicks);
  const [filter, setFilter] = useState<Filter>({
    kind: query().get("kind") ?? "",
    theme: query().get("theme") ?? "",
    difficulty: query().get("difficulty") ?? "",
  });
  const positions = picks.get(rules) ?? [];
  const themes = useFetch(route("practice", { rules })).answer?.themes ?? [];
  useTitle(t("page.puzzles.pick"));
  useAddress(addressOf("/pick", { rules, ...filter, title, set: positions.join() }));

  const setPositions = (chosen: string[]) => {
    setPicks((latest) => new Map(latest).set(rules, chosen));
    storedPicks.put(storedPicks.keyOf(rules), chosen.length > 0 ? { rules, positions: chosen } : undefined);
  };
  const chooseGame = (name: string) => {
    setPositions(positions); // those that came in the address are not stored yet
    changeHeading({ rules: name, title });
    setFilter({ ...filter, theme: "" });
  };
  const select = (field: keyof Filter, values: string[], nameOf: (value: string) => string) => (
    <Select
      label={t(`page.puzzles.${field}`)}
      value={filter[field]}
      values={["", ...values]}
      nameOf={(value) => (value ? nameOf(value) : t("page.filter.any"))}
      onChange={(value) => setFilter({ ...filter, [field]: value })}
    />
  );
  const themeNames = themes.map(({ theme }) => theme);
  return (
    <main class="sheet puzzles">
      <h1>{t("page.puzzles.pick")}</h1>
      <p class="lead">{t("page.puzzles.pick.lead", { max: maxSetSize })}</p>
      <div class="toolbar">
        <TextField
          label={t("page.puzzles.title")}
          value={title}
          maxLength={80}
          onChange={(typed) => changeHeading({ rules, title: typed })}
        />
        <GameChoice rules={rules} picks={picks} onChange={chooseGame} />
        {select("kind", ["tactic", "ending"], (kind) => textFor(`page.puzzles.kind.${kind}`))}
        {select("theme", themeNames, themeName)}
        {select("difficulty", ["easy", "medium", "hard", "expert"], difficultyName)}
      </div>
      <PuzzleList
        key={route("puzzles", { rules, ...filter })}
        set={{ rules, title, positions }}
        filter={filter}
        onChange={setPositions}
      />
    </main>
  );
}
