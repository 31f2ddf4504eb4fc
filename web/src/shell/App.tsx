import { get } from "../api/client";
import { catalogue } from "../app/catalogue";
import { useHeartbeat } from "../app/heartbeat";
import { announcements } from "../app/notices";
import { path, visits } from "../app/router";
import { t } from "../app/texts";
import { ImportDialog } from "../files/ImportDialog";
import { incoming, useIncoming } from "../files/incoming";
import { DeviceScreen } from "../friends/Devices";
import { MyGames } from "../games/MyGames";
import { PlayerScreen } from "../games/PlayerScreen";
import { LessonScreen } from "../learn/LessonScreen";
import { Lessons } from "../learn/Lessons";
import { PlayScreen } from "../play/PlayScreen";
import { PickScreen } from "../puzzles/PickScreen";
import { PuzzleScreen } from "../puzzles/PuzzleScreen";
import { PuzzlesHome } from "../puzzles/PuzzlesHome";
import { SetScreen } from "../puzzles/SetScreen";
import { ReviewScreen } from "../review/ReviewScreen";
import { AnalysisScreen } from "../study/AnalysisScreen";
import { DeadEnd } from "./DeadEnd";
import { Masthead } from "./Masthead";
import { Notices } from "./Notices";

function Screen() {
  const [, section, name] = path.value.split("/");
  if (!section || (section === "game" && name)) return <PlayScreen id={name ?? ""} />;
  if (section === "friend") return <PlayScreen id="" />;
  if (section === "device") return <DeviceScreen />;
  if (section === "learn") return name ? <LessonScreen key={name} game={name} /> : <Lessons />;
  if (section === "analysis") return <AnalysisScreen key={visits.value} id={name ?? ""} />;
  if (section === "review") return <ReviewScreen key={visits.value} id={name ?? ""} />;
  if (section === "puzzles") return <PuzzlesHome key={visits.value} />;
  if (section === "puzzle") return <PuzzleScreen key={visits.value} />;
  if (section === "pick") return <PickScreen key={visits.value} />;
  if (section === "set") return <SetScreen key={visits.value} />;
  if (section === "games") return <MyGames key={visits.value} />;
  if (section === "player") return <PlayerScreen key={visits.value} />;
  return <DeadEnd message={t("page.noSuchPage")} />;
}

const Announcements = () => (
  <div class="spoken" role="log">
    {announcements.value.map(({ id, text }) => (
      <p key={id}>{text}</p>
    ))}
  </div>
);

export function App() {
  // A host is spared the asking: its pages find out with their next request, or from their socket.
  useHeartbeat(async () => catalogue.peek().role === "owner" && get("catalogue"));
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
