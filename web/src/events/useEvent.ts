import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { get, hasErrorCode, post, randomKey } from "../api/client";
import { route } from "../api/routes";
import { messageOfError } from "../app/notices";
import { messages } from "../app/texts";
import { usePolling } from "../app/usePolling";
import { type Shown, type Step, type Tournament, withPlayers } from "./names";
import { answered, sendWaitingResults } from "./waitingResults";

/** What the parts of an event's screen are given. */
export interface EventProps {
  event: Shown;
  /** When the event was fetched, from which its timer counts. */
  at: number;
  take(step: Step): Promise<Tournament>;
  /** Makes any other request that answers with the event. */
  change(request: () => Promise<Tournament>): Promise<Tournament>;
}

/** Follows an event, whoever changes it. */
export function useEvent(id: string): { props?: EventProps; errorMessage?: string } {
  const [state, setState] = useState<{ event?: Tournament; at: number; errorMessage?: string }>({ at: 0 });
  const revision = useRef(0);
  const show = (event: Tournament | null | undefined) => {
    if (event?.id !== id || event.revision < revision.current) return;
    revision.current = event.revision;
    setState({ event, at: Date.now() });
  };
  const fail = (error: unknown) => {
    revision.current = 0;
    setState({ at: 0, errorMessage: messageOfError(error) });
  };
  const refresh = () =>
    get(route("events/{id}/news", { id, revision: revision.current ? String(revision.current) : "" })).then(
      (news) => show(news.event),
      (error) => hasErrorCode(error, "no-such-event") && fail(error),
    );
  useEffect(() => {
    void sendWaitingResults();
    get(route("events/{id}", { id })).then(show, fail);
  }, [messages.value.language]);
  useEffect(() => {
    answered.value = undefined;
    return answered.subscribe(show);
  }, []);
  usePolling(refresh, 2000);

  const change = async (request: () => Promise<Tournament>) => {
    await sendWaitingResults();
    const event = await request().catch((error) => {
      void refresh();
      throw error;
    });
    show(event);
    return event;
  };
  const take = (step: Step) => change(() => post(route("events/{id}/steps", { id }), { ...step, key: randomKey() }));
  const event = useMemo(() => state.event && withPlayers(state.event), [state.event]);
  return { props: event && { event, at: state.at, take, change }, errorMessage: state.errorMessage };
}
