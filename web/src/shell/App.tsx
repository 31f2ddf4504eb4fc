import { Hourglass, WifiOff, X } from "lucide";
import { get, online, queued } from "../api/client";
import { useHeartbeat } from "../app/heartbeat";
import { announcements, notice } from "../app/notices";
import { path, visits } from "../app/router";
import { t } from "../app/texts";
import { ImportDialog } from "../files/ImportDialog";
import { incoming, useIncoming } from "../files/incoming";
import { MyGames } from "../games/MyGames";
import { LessonScreen } from "../learn/LessonScreen";
import { Lessons } from "../learn/Lessons";
import { PlayScreen } from "../play/PlayScreen";
import { ReviewScreen } from "../review/ReviewScreen";
import { AnalysisScreen } from "../study/AnalysisScreen";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { DeadEnd } from "./DeadEnd";
import { Masthead } from "./Masthead";

function Screen() {
  const [, section, name] = path.value.split("/");
  if (!section || (section === "game" && name)) return <PlayScreen id={name ?? ""} />;
  if (section === "learn") return name ? <LessonScreen key={name} game={name} /> : <Lessons />;
  if (section === "analysis") return <AnalysisScreen key={visits.value} id={name ?? ""} />;
  if (section === "review") return <ReviewScreen key={visits.value} id={name ?? ""} />;
  if (section === "games") return <MyGames />;
  return <DeadEnd message={t("page.noSuchPage")} />;
}

function Notices() {
  return (
    <div class="notices" role="alert">
      {!online.value && (
        <p class="notice lasting">
          <Icon shape={WifiOff} />
          {t("page.offline")}
        </p>
      )}
      {queued.value && (
        <p class="notice lasting">
          <Icon shape={Hourglass} />
          {t("page.queued")}
        </p>
      )}
      {notice.value && (
        <p class="notice">
          {notice.value}
          <Button look="icon" icon={X} label={t("page.close")} onClick={() => (notice.value = "")} />
        </p>
      )}
    </div>
  );
}

const Announcements = () => (
  <div class="spoken" role="log">
    {announcements.value.map(({ id, text }) => (
      <p key={id}>{text}</p>
    ))}
  </div>
);

export function App() {
  useHeartbeat(() => get("catalogue"));
  useIncoming();
  return (
    <>
      <Masthead />
      <Screen />
      {incoming.value && <ImportDialog handed={incoming.value} onClose={() => (incoming.value = undefined)} />}
      <Notices />
      <Announcements />
    </>
  );
}
