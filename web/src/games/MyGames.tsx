import { Download, FileDown, FileUp, Trash } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import { gamePath, get, refusedWith, request } from "../api/client";
import type { GameList, ListedGame } from "../api/types";
import { gameName, nameOf, soleHuman, surrender, whoWon } from "../app/names";
import { announce, messageOf, notice, report } from "../app/notices";
import { counted, messages, t } from "../app/texts";
import { useTitle } from "../app/title";
import { imports, offerImport } from "../files/incoming";
import { DeadEnd } from "../shell/DeadEnd";
import { Button, Link } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Record } from "./Record";
import { Thumbnail } from "./Thumbnail";

const pairing = (game: ListedGame) => t("page.versus", { south: nameOf(game, "south"), north: nameOf(game, "north") });

function standing(game: ListedGame): "open" | "won" | "lost" | "even" {
  const person = soleHuman(game);
  if (!game.ending) return "open";
  if (!person || game.winner === "draw") return "even";
  return game.winner === person ? "won" : "lost";
}

function Entry({ game, onDelete }: { game: ListedGame; onDelete(): void }) {
  const when = new Date(game.updated).toLocaleString(messages.value.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const exportLabel = t("page.export.game", { game: pairing(game), when });
  return (
    <li>
      <Link to={`/game/${game.id}`}>
        <Thumbnail board={game.board} />
        <span class="about">
          <b>{pairing(game)}</b>{" "}
          <small>
            {gameName(game.rules)} · {counted("page.moveCount", game.moveCount)} ·{" "}
            <time dateTime={game.updated}>{when}</time>
          </small>
        </span>{" "}
        <span class="outcome" data-standing={standing(game)}>
          <b>
            {game.board.south.store}–{game.board.north.store}
          </b>{" "}
          <span>
            {game.ending ? (surrender(game, game)?.replace(/\.$/, "") ?? whoWon(game, game)) : t("page.resume")}
          </span>
        </span>
      </Link>
      <a
        class="button is-icon"
        href={`/api/${gamePath(game.id)}/export`}
        download
        aria-label={exportLabel}
        title={exportLabel}
      >
        <Icon shape={Download} />
      </a>
      <Button
        look="icon"
        icon={Trash}
        label={t("page.delete.game", { game: pairing(game), when })}
        onClick={onDelete}
      />
    </li>
  );
}

export function MyGames() {
  const [list, setList] = useState<GameList>();
  const [fault, setFault] = useState("");
  const [doomed, setDoomed] = useState<ListedGame>();
  const heading = useRef<HTMLHeadingElement>(null);
  const load = () => get<GameList>("games").then(setList, (error) => setFault(messageOf(error)));
  useTitle(t("page.nav.games"));
  useEffect(() => void load(), [imports.value]);
  if (fault) return <DeadEnd message={fault} />;
  if (!list) return null;

  const more = async () => {
    const page = await get<GameList>(`games?after=${encodeURIComponent(list.next)}`);
    setList((now) => (now?.next === list.next ? { ...page, games: [...now.games, ...page.games] } : now));
  };
  const remove = async (game: ListedGame) => {
    setDoomed(undefined);
    try {
      await request("DELETE", `${gamePath(game.id)}?revision=${game.revision}`);
    } catch (error) {
      if (refusedWith(error, "stale-game")) {
        notice.value = t("page.stale");
        return load();
      }
      if (!refusedWith(error, "no-such-game")) return report(error);
    }
    setList((now) => now && { ...now, total: now.total - 1, games: now.games.filter(({ id }) => id !== game.id) });
    announce(t("page.deleted"));
    heading.current?.focus();
  };

  return (
    <main class="sheet library">
      <h1 ref={heading} tabIndex={-1}>
        {t("page.nav.games")}
      </h1>
      <div class="transfers">
        <p class="lead">{list.total > 0 ? counted("page.gameCount", list.total) : t("page.games.none")}</p>
        <Button icon={FileUp} label={t("page.import")} onClick={() => offerImport()} />
        {list.total > 0 && (
          <a class="button is-plain" href="/api/export" download>
            <Icon shape={FileDown} />
            {t("page.export.all")}
          </a>
        )}
      </div>
      {list.total > 0 && <Record version={list.total} />}
      <div class="shelf">
        {list.total > 0 ? (
          <ul class="games">
            {list.games.map((game) => (
              <Entry key={game.id} game={game} onDelete={() => setDoomed(game)} />
            ))}
          </ul>
        ) : (
          <Link to="/" class="button is-primary">
            {t("page.nav.play")}
          </Link>
        )}
        {list.next && <Button label={t("page.showMore")} onClick={() => more().catch(report)} />}
      </div>
      {doomed && (
        <Dialog
          title={t("page.delete.title")}
          onClose={() => setDoomed(undefined)}
          footer={
            <>
              <Button label={t("page.delete.keep")} autofocus onClick={() => setDoomed(undefined)} />
              <Button look="danger" label={t("page.delete")} onClick={() => remove(doomed)} />
            </>
          }
        >
          <p>{t("page.delete.warning", { game: pairing(doomed) })}</p>
        </Dialog>
      )}
    </main>
  );
}
