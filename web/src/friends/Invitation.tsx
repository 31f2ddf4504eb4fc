import { useState } from "preact/hooks";
import { post, remove } from "../api/client";
import { route } from "../api/routes";
import { reconnect } from "../api/server";
import type { Game, Live } from "../api/types";
import { catalogue } from "../app/catalogue";
import { gameName } from "../app/names";
import { navigate } from "../app/router";
import { changeSettings, settings } from "../app/settings";
import { t } from "../app/texts";
import { opponent } from "../board/slots";
import { describeTerms } from "../play/match";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { useAttempt } from "../ui/useAttempt";
import { describeTimeControl } from "./ClockFields";
import { ShareableLink } from "./ShareableLink";

interface Props {
  game: Game;
  live: Live;
  onClose(): void;
}

/** The invitation while a seat is free, and then the link for watchers. */
export function LinkDialog({ game, live, onClose }: Props) {
  const [errorMessage, attempt] = useAttempt();
  const { hostname, port } = new URL(live.link);
  const onlyHere = catalogue.value.role === "owner" && /^(127\.|\[::1\])/.test(hostname) && port === location.port;
  const openNetwork = attempt(() => post("network").then(reconnect));
  const withdraw = attempt(async () => {
    await remove(route("games/{id}", { id: game.id }));
    navigate("/", "replace");
  });
  return (
    <Dialog
      title={t(game.invitation ? "page.friend.invite" : "host.friend.watchLink")}
      onClose={onClose}
      footer={
        <>
          {errorMessage}
          {game.invitation && <Button label={t("host.friend.withdraw")} onClick={withdraw} />}
          {onlyHere && <Button look="primary" label={t("host.friend.network")} onClick={openNetwork} />}
        </>
      }
    >
      {onlyHere ? (
        <p>{t("host.friend.network.note")}</p>
      ) : (
        <>
          <p>{t(game.invitation ? "host.friend.invite.note" : "host.friend.watchLink.note")}</p>
          <ShareableLink label={t("host.friend.link")} link={game.invitation ?? live.link} />
        </>
      )}
    </Dialog>
  );
}

export function JoinDialog({ game, live, invitation, onClose }: Props & { invitation: string }) {
  const [errorMessage, attempt] = useAttempt();
  const [name, setName] = useState(settings.peek().name);
  const side = game.south.player === "friend" ? "south" : "north";
  const join = attempt(async () => {
    await post(route("games/{id}/join", { id: game.id }), { invitation, name });
    changeSettings({ name });
    reconnect(); // the socket may be older than the cookie
    onClose();
  });
  const terms = {
    name: game[opponent(side)].name || t("page.friend.absent"),
    game: gameName(game.rules),
    side: t(`side.${side}`),
    clock: describeTimeControl(live.clock),
  };
  return (
    <Dialog
      title={t("host.friend.invited")}
      onClose={onClose}
      footer={
        <>
          {errorMessage}
          <Button look="primary" autofocus label={t("host.friend.join")} onClick={join} />
        </>
      }
    >
      <p>{t("host.friend.terms", terms)}</p>
      {(game.match || game.swap) && <p>{describeTerms(game)}</p>}
      {game.rules.includes(":") && <p>{t("host.friend.ownRules", { rules: game.rules })}</p>}
      {!catalogue.value.account && (
        <TextField
          label={t("page.name")}
          value={name}
          maxLength={catalogue.value.limits.name}
          onChange={setName}
          onEnter={join}
        />
      )}
    </Dialog>
  );
}
