import { GraduationCap, Library, Menu, Microscope, Play, Puzzle, Settings, Users, Volume2, VolumeX } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { catalogue, isGuest } from "../app/catalogue";
import { layout } from "../app/device";
import { path } from "../app/router";
import { settings, toggle } from "../app/settings";
import { t } from "../app/texts";
import { assetUrl } from "../site/mode";
import { Button, Link } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Preferences } from "./Preferences";

function Sections({ onLeave }: { onLeave(): void }) {
  const playing = path.value.startsWith("/game/");
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the links' own clicks, by key too, bubble here
    <nav class="sections" onClick={onLeave}>
      <Link to={playing ? path.value : "/"} section="game">
        <Icon shape={Play} />
        {t("page.nav.play")}
      </Link>
      {catalogue.value.friends && !isGuest() && (
        <Link to="/friend">
          <Icon shape={Users} />
          {t("page.nav.friend")}
        </Link>
      )}
      <Link to="/learn" section="learn">
        <Icon shape={GraduationCap} />
        {t("page.nav.learn")}
      </Link>
      <Link to="/puzzles" section="puzzles">
        <Icon shape={Puzzle} />
        {t("page.nav.puzzles")}
      </Link>
      <Link to="/analysis" section="analysis">
        <Icon shape={Microscope} />
        {t("page.analysis")}
      </Link>
      {!isGuest() && (
        <Link to="/games" section="games">
          <Icon shape={Library} />
          {t("page.nav.games")}
        </Link>
      )}
    </nav>
  );
}

/** The top bar. On a phone it is one button, which opens both the sections and the settings. */
export function TopBar() {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  useEffect(close, [path.value]);
  const isDesktop = layout.value === "desktop";
  const { sound } = settings.value;
  const title = t(isDesktop ? "page.settings" : "page.menu");
  return (
    <header class="masthead">
      {isDesktop && (
        <>
          <span class="brand">
            <img src={assetUrl("icon.svg")} alt="" width="30" height="30" />
            Sower
          </span>
          <Sections onLeave={close} />
          <Button
            look="icon"
            icon={sound ? Volume2 : VolumeX}
            label={t(sound ? "page.mute" : "page.unmute")}
            onClick={() => toggle("sound")}
          />
        </>
      )}
      <Button look="icon" icon={isDesktop ? Settings : Menu} label={title} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={title} onClose={close}>
          {!isDesktop && <Sections onLeave={close} />}
          <Preferences />
        </Dialog>
      )}
    </header>
  );
}
