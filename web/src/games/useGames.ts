import { useEffect, useRef, useState } from "preact/hooks";
import { get } from "../api/client";
import { route } from "../api/routes";
import type { GameList } from "../api/types";
import { messageOfError } from "../app/notices";
import { usePolling } from "../app/usePolling";
import { importCount } from "../files/importInput";
import type { Search } from "./Filters";

const maxPageSize = 200;
const firstPageSize = 50;

/** The games of a search. What is shown is loaded again after a change, here or in another tab. */
export function useGames(search: Search) {
  const [state, setState] = useState<{ list?: GameList; errorMessage?: string }>({});
  const latest = useRef({ search, wanted: firstPageSize, loads: 0, pending: 0, head: "" }).current;
  const page = (limit: number, after = "") => get(route("games", { ...latest.search, limit: String(limit), after }));

  /** With `ifChanged`, it stops after the first page if that is as it was. */
  const load = async (ifChanged = false) => {
    if (ifChanged && latest.pending > 0) return;
    const thisLoad = ++latest.loads;
    latest.pending++;
    try {
      let list = await page(Math.min(latest.wanted, maxPageSize));
      const head = JSON.stringify(list);
      if (ifChanged && head === latest.head) return;
      while (list.next && list.games.length < latest.wanted && thisLoad === latest.loads) {
        const more = await page(Math.min(latest.wanted - list.games.length, maxPageSize), list.next);
        list = { ...more, games: [...list.games, ...more.games] };
      }
      if (thisLoad !== latest.loads) return;
      latest.head = head;
      setState({ list });
    } catch (error) {
      if (thisLoad === latest.loads) setState(({ list }) => ({ list, errorMessage: messageOfError(error) }));
    } finally {
      latest.pending--;
    }
  };
  useEffect(() => {
    Object.assign(latest, { search, wanted: firstPageSize });
    void load();
  }, [search, importCount.value]);
  usePolling(() => load(true));
  const more = () => {
    latest.wanted += Math.min(latest.wanted, maxPageSize);
    return load();
  };
  return { ...state, more, reload: () => load() };
}
