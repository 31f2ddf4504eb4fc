import { useEffect, useRef, useState } from "preact/hooks";
import { get } from "../api/client";
import type { GameList } from "../api/types";
import { useHeartbeat } from "../app/heartbeat";
import { messageOf } from "../app/notices";
import { addressOf } from "../app/router";
import { imports } from "../files/incoming";
import type { Search } from "./Filters";

const largestPage = 200;
const firstPage = 50;

/** The games of a search. What is shown is loaded again after a change, here or in another tab. */
export function useGames(search: Search) {
  const [state, setState] = useState<{ list?: GameList; fault?: string }>({});
  const latest = useRef({ search, wanted: firstPage, loads: 0, pending: 0, head: "" }).current;
  const page = (limit: number, after = "") =>
    get<GameList>(addressOf("games", { ...latest.search, limit: String(limit), after }));

  /** With `ifChanged`, it stops after the first page if that is as it was. */
  const load = async (ifChanged = false) => {
    if (ifChanged && latest.pending > 0) return;
    const mine = ++latest.loads;
    latest.pending++;
    try {
      let list = await page(Math.min(latest.wanted, largestPage));
      const head = JSON.stringify(list);
      if (ifChanged && head === latest.head) return;
      while (list.next && list.games.length < latest.wanted && mine === latest.loads) {
        const more = await page(Math.min(latest.wanted - list.games.length, largestPage), list.next);
        list = { ...more, games: [...list.games, ...more.games] };
      }
      if (mine !== latest.loads) return;
      latest.head = head;
      setState({ list });
    } catch (error) {
      if (mine === latest.loads) setState(({ list }) => ({ list, fault: messageOf(error) }));
    } finally {
      latest.pending--;
    }
  };
  useEffect(() => {
    Object.assign(latest, { search, wanted: firstPage });
    void load();
  }, [search, imports.value]);
  useHeartbeat(() => load(true));
  const more = () => {
    latest.wanted += Math.min(latest.wanted, largestPage);
    return load();
  };
  return { ...state, more, reload: () => load() };
}
