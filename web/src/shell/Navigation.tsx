import {
  GraduationCap,
  House,
  type IconNode,
  Library,
  Microscope,
  Puzzle,
  Settings,
  Users,
  Volume2,
  VolumeX,
} from "lucide";
import { useEffect, useState } from "preact/hooks";
import { catalogue, isGuest } from "../app/catalogue";
import { layout } from "../app/device";
import { path } from "../app/router";
import { settings, toggle } from "../app/settings";
import { type Key, t } from "../app/texts";
import { turnsWaiting } from "../friends/inbox";
import { assetUrl } from "../site/mode";
import { Button, Link } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Preferences } from "./Preferences";

const lobbyScreens = ["lobby", "leaderboard", "user", "account"];

const homeScreens = ["", "play", "game", "events", "event", "clubs", "club", "member", "homework", "report"];

/** `screens` are the first parts of the paths that belong to the section. */
const section = (to: string, icon: IconNode, name: Key, ...screens: string[]) => (
  <Link to={to} current={screens.includes(path.value.split("/")[1] ?? "")}>
    <Icon shape={icon} />
    <span>{t(name)}</span>
    {to === "/" && turnsWaiting.value > 0 && (
      <b class="turns" role="img" aria-label={t("page.turn.count", { count: turnsWaiting.value })}>
        {turnsWaiting.value}
      </b>
    )}
  </Link>
);

/** The sections and the settings: along the top of a desktop, the bottom of an upright phone, or the side of one held sideways. */
export function Navigation() {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  useEffect(close, [path.value]);
  const isDesktop = layout.value === "desktop";
  const { role, friends } = catalogue.value;
  const { sound } = settings.value;
  return (
    <header class="masthead">
      {isDesktop && (
        <span class="brand">
          <img src={assetUrl("icon.svg")} alt="" width="30" height="30" />
          Sower
        </span>
      )}
      <nav class="sections">
        {section("/", House, "page.nav.play", ...homeScreens, ...(isDesktop ? [] : lobbyScreens))}
        {isDesktop && role === "owner" && friends && section("/friend", Users, "page.nav.friend")}
        {isDesktop && role === "visitor" && section("/lobby", Users, "page.nav.lobby", ...lobbyScreens)}
        {section("/learn", GraduationCap, "page.nav.learn", "learn")}
        {section("/puzzles", Puzzle, "page.nav.puzzles", "puzzles", "puzzle", "pick", "set")}
        {section("/analysis", Microscope, "page.analysis", "analysis")}
        {!isGuest() &&
          section(
            "/games",
            Library,
            isDesktop ? "page.nav.games" : "page.nav.games.short",
            "games",
            "player",
            "review",
            "habit",
          )}
      </nav>
      {isDesktop && (
        <Button
          look="icon"
          icon={sound ? Volume2 : VolumeX}
          label={t(sound ? "page.mute" : "page.unmute")}
          onClick={() => toggle("sound")}
        />
      )}
      <Button look="icon" icon={Settings} label={t("page.settings")} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t("page.settings")} onClose={close}>
          <Preferences />
        </Dialog>
      )}
    </header>
  );
}
