import { get } from "../api/client";
import { catalogue, confinedTo, isGuest } from "../app/catalogue";
import { announcements } from "../app/notices";
import { navigationCount, path } from "../app/router";
import { t } from "../app/texts";
import { usePolling } from "../app/usePolling";
import { importInput, useDropAndPaste } from "../files/importInput";
import { Home } from "../home/Home";
import { PlayScreen } from "../play/PlayScreen";
import { NoServer } from "../site/NoServer";
import { ErrorScreen } from "./ErrorScreen";
import { Navigation } from "./Navigation";
import { Notices } from "./Notices";
import { clubs, courses, events, library, people, puzzles, study } from "./scripts";

function Screen() {
  const [, section, name = ""] = path.value.split("/");
  const key = navigationCount.value;
  if (!section && !isGuest()) return <Home />;
  if (section === "game" && name) return <PlayScreen id={name} />;
  if (!catalogue.value.friends && (section === "friend" || section === "lobby")) return <NoServer />;
  if (!section || section === "play" || section === "friend") return <PlayScreen id="" />;
  if (catalogue.value.role === "visitor") {
    if (section === "device") return people.render(({ DeviceScreen }) => <DeviceScreen />);
    if (section === "lobby" && confinedTo())
      return clubs.render(({ ClubScreens }) => <ClubScreens section="club" id={confinedTo()} />);
    if (section === "lobby") return people.render(({ LobbyScreen }) => <LobbyScreen />);
    if (section === "account") return people.render(({ AccountScreen }) => <AccountScreen />);
    if (section === "leaderboard") return people.render(({ LeaderboardScreen }) => <LeaderboardScreen />);
    if (section === "user") return people.render(({ UserScreen }) => <UserScreen key={key} name={name} />);
    if (["clubs", "club", "member", "homework", "report", "card"].includes(section))
      return clubs.render(({ ClubScreens }) => <ClubScreens key={key} section={section} id={name} />);
  }
  if (section === "events" && !isGuest()) return events.render(({ EventsScreen }) => <EventsScreen key={key} />);
  if (section === "event" && !isGuest())
    return events.render(({ EventScreen }) => <EventScreen key={name} id={name} />);
  if (section === "learn")
    return courses.render(({ LessonScreen, Lessons }) => (name ? <LessonScreen key={key} game={name} /> : <Lessons />));
  if (section === "analysis") return study.render(({ AnalysisScreen }) => <AnalysisScreen key={key} id={name} />);
  if (section === "review") return study.render(({ ReviewScreen }) => <ReviewScreen key={key} id={name} />);
  if (section === "puzzles") return puzzles.render(({ PuzzlesHome }) => <PuzzlesHome key={key} />);
  if (section === "puzzle") return puzzles.render(({ PuzzleScreen }) => <PuzzleScreen key={key} />);
  if (section === "pick") return puzzles.render(({ PickScreen }) => <PickScreen key={key} />);
  if (section === "set") return puzzles.render(({ SetScreen }) => <SetScreen key={key} />);
  if (section === "games") return library.render(({ MyGames }) => <MyGames key={key} />);
  if (section === "player") return library.render(({ PlayerScreen }) => <PlayerScreen key={key} />);
  if (section === "habit") return library.render(({ HabitScreen }) => <HabitScreen key={key} kind={name} />);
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
  const input = importInput.value;
  return (
    <>
      <Navigation />
      <Screen />
      {input &&
        library.render(({ ImportDialog }) => (
          <ImportDialog input={input} onClose={() => (importInput.value = undefined)} />
        ))}
      <Notices />
      <Announcements />
    </>
  );
}
