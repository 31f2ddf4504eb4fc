import { FileDown, FileUp, GraduationCap, Trash, UserRound } from "lucide";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { post, postForFile } from "../api/client";
import { gameOf } from "../api/notation";
import { route } from "../api/routes";
import type { Player } from "../api/types";
import { done, showError } from "../app/notices";
import { addressOf } from "../app/router";
import { joinSentences, plural, t } from "../app/texts";
import { useTitle } from "../app/title";
import { download } from "../files/download";
import { ExportEverything } from "../files/ExportEverything";
import { importCount, openImportDialog } from "../files/importInput";
import { ErrorScreen } from "../shell/ErrorScreen";
import { isSite } from "../site/mode";
import { Storage } from "../site/Storage";
import { useAddress } from "../study/useStudy";
import { Button, Link } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";
import { Entry } from "./Entry";
import { Filters, me, searchInAddress, titleOf } from "./Filters";
import { Record } from "./Record";
import { useGames } from "./useGames";

const playersShown = 12;

function Players({ players }: { players: Player[] }) {
  return (
    <section class="record players" aria-labelledby="players">
      <h2 id="players">{t("page.players")}</h2>
      <ul>
        {players.slice(0, playersShown).map((player) => (
          <li key={player.key}>
            <Link to={addressOf("/player", { player: player.key })}>{titleOf(player)}</Link>{" "}
            <small>{plural("page.games", player.games)}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function MyGames() {
  const [search, setSearch] = useState(searchInAddress);
  const { list, errorMessage, more, reload } = useGames(search);
  // "all" is every game of the search, shown or not.
  const [chosen, setChosen] = useState<string[] | "all">([]);
  const version = useMemo(() => `${importCount.value} ${list?.total} ${list?.games[0]?.updated}`, [list]);
  const searching = Object.values(search).some(Boolean);
  const unfilteredVersion = useRef(version);
  if (!searching) unfilteredVersion.current = version;
  const players = useFetch("players", unfilteredVersion.current).answer?.players ?? [];
  const heading = useRef<HTMLHeadingElement>(null);
  useTitle(t("page.nav.games"));
  useAddress(addressOf("/games", search));
  useEffect(() => setChosen([]), [search]);
  if (!list) return errorMessage ? <ErrorScreen message={errorMessage} /> : null;

  const ids = list.games.map(({ id }) => id);
  const selectedIds = chosen === "all" ? ids : chosen.filter((id) => ids.includes(id));
  const count = chosen === "all" ? list.total : selectedIds.length;
  const selection = chosen === "all" ? search : { games: selectedIds };
  const toggle = (id: string) =>
    setChosen(selectedIds.includes(id) ? selectedIds.filter((other) => other !== id) : [...selectedIds, id]);
  const save = async () => download("sower-games.ogn", await postForFile("export/games", selection));
  const savePlayOK = async () =>
    download("sower-games.txt", await postForFile(route("export/games", { format: "playok" }), selection));
  const suitsPlayOK = list.games.every(({ rules }) => ["toguz", "bestemshe"].includes(gameOf(rules)));
  const remove = async (games: object) => {
    const deletion = await post("trash", { ...games, all: true });
    const restore = () => post("restore", { undo: deletion.undo }).then(() => importCount.value++, showError);
    done.value = {
      text: joinSentences(
        plural("page.deleted", deletion.games),
        deletion.kept > 0 && t("page.notDeleted", { count: deletion.kept }),
      ),
      undo: restore,
    };
    setChosen([]);
    heading.current?.focus();
    await reload();
  };
  const attempt = (work: () => Promise<void>) => () => work().catch(showError);
  const empty = list.total === 0 && !searching;

  return (
    <main class="sheet library">
      <h1 ref={heading} tabIndex={-1}>
        {t("page.nav.games")}
      </h1>
      <div class="transfers">
        <p class="lead" role="status">
          {errorMessage ??
            (empty ? t("page.games.none") : plural(searching ? "page.found" : "page.gameCount", list.total))}
        </p>
        <Button icon={FileUp} label={t("page.import")} onClick={() => openImportDialog()} />
        <ExportEverything />
      </div>
      <div class="shelf">
        {isSite && <Storage />}
        {!empty && <Filters search={search} players={players} onChange={setSearch} />}
        {!empty && !search.player && (
          <Link to={addressOf("/player", { player: me, rules: search.rules })} class="button is-plain">
            <Icon shape={GraduationCap} />
            {t("page.habits.own")}
          </Link>
        )}
        {search.player && (
          <Link to={addressOf("/player", { ...search, result: "" })} class="button is-plain">
            <Icon shape={UserRound} />
            {t("page.profile.open")}
          </Link>
        )}
        {list.total > 0 && (
          <div class="selection">
            <label class="tick">
              <input
                type="checkbox"
                checked={chosen === "all"}
                onChange={() => setChosen(chosen === "all" ? [] : "all")}
              />
              {count > 0 ? plural("page.selected", count) : t("page.select.all")}
            </label>
            <Button icon={FileDown} label={t("page.export")} disabled={count === 0} onClick={attempt(save)} />
            {suitsPlayOK && (
              <Button icon={FileDown} label="PlayOK" disabled={count === 0} onClick={attempt(savePlayOK)} />
            )}
            <Button
              icon={Trash}
              label={t("page.delete")}
              disabled={count === 0}
              onClick={attempt(() => remove(selection))}
            />
          </div>
        )}
        {list.total > 0 && (
          <ul class="games">
            {list.games.map((game) => (
              <Entry
                key={game.id}
                game={game}
                chosen={selectedIds.includes(game.id)}
                onChoose={() => toggle(game.id)}
                onDelete={attempt(() => remove({ games: [game.id] }))}
              />
            ))}
          </ul>
        )}
        {empty && (
          <Link to="/play" class="button is-primary">
            {t("page.nav.play")}
          </Link>
        )}
        {list.next && <Button label={t("page.showMore")} onClick={more} />}
      </div>
      {!empty && (
        <div class="beside">
          <Record version={version} />
          {players.length > 0 && <Players players={players} />}
        </div>
      )}
    </main>
  );
}
