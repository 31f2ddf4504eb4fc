import { get } from "../api/client";
import { catalogue } from "../app/catalogue";
import { announcements } from "../app/notices";
import { navigationCount, path } from "../app/router";
import { t } from "../app/texts";
import { usePolling } from "../app/usePolling";
import { ImportDialog } from "../files/ImportDialog";
import { importInput, useDropAndPaste } from "../files/importInput";
import { DeviceScreen } from "../friends/Devices";
import { HabitScreen } from "../games/HabitScreen";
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
import { ErrorScreen } from "./ErrorScreen";
import { Notices } from "./Notices";
import { TopBar } from "./TopBar";

function Screen() {
  const [, section, name] = path.value.split("/");
  if (!section || (section === "game" && name)) return <PlayScreen id={name ?? ""} />;
  if (section === "friend") return <PlayScreen id="" />;
  if (section === "device") return <DeviceScreen />;
  if (section === "learn") return name ? <LessonScreen key={navigationCount.value} game={name} /> : <Lessons />;
  if (section === "analysis") return <AnalysisScreen key={navigationCount.value} id={name ?? ""} />;
  if (section === "review") return <ReviewScreen key={navigationCount.value} id={name ?? ""} />;
  if (section === "puzzles") return <PuzzlesHome key={navigationCount.value} />;
  if (section === "puzzle") return <PuzzleScreen key={navigationCount.value} />;
  if (section === "pick") return <PickScreen key={navigationCount.value} />;
  if (section === "set") return <SetScreen key={navigationCount.value} />;
  if (section === "games") return <MyGames key={navigationCount.value} />;
  if (section === "player") return <PlayerScreen key={navigationCount.value} />;
  if (section === "habit") return <HabitScreen key={navigationCount.value} kind={name ?? ""} />;
  return <ErrorScreen message={t("page.noSuchPage")} />;
}

const Announcements = () => (
  <div class="spoken" role="log">
    {announcements.value.map(({ id, text }) => (
      <p key={id}>{text}</p>
    ))}
  </div>
);

export function App() {
  // Polls to notice a stopped server. A public host is not polled: its pages notice from their next request or socket.
  usePolling(async () => catalogue.peek().role === "owner" && get("catalogue"));
  useDropAndPaste();
  return (
    <>
      <TopBar />
      <Screen />
      {importInput.value && <ImportDialog input={importInput.value} onClose={() => (importInput.value = undefined)} />}
      <Notices />
      <Announcements />
    </>
  );
}
