// What is said under the board. A phone has room for one sentence, so it gets the most pressing.

import type { ComponentChildren } from "preact";
import { splitMoves } from "../api/moves";
import { gameOf } from "../api/notation";
import type { Game, RulesSummary, View } from "../api/types";
import { layout } from "../app/device";
import { about, human, isCustom, nameOf, reason, tagline, whoWon } from "../app/names";
import { settings } from "../app/settings";
import { sentences, t } from "../app/texts";
import { rulesPath } from "../learn/RulesDialog";
import { labelIn, type Telling } from "../table/scene";
import { pointedPreview } from "../table/Table";
import { Button, Link } from "../ui/Button";
import { useAnswer } from "../ui/useAnswer";
import type { Match } from "./match";

interface Props {
  match: Match;
  game: Game;
  view: View;
}

/** What the player is waiting for, or asked to do. */
function headline({ match, game, view }: Props): string {
  const [phase, rewound] = [match.phase.value, match.rewound.value];
  const mover = view.turn;
  if (rewound !== undefined) return t("page.rewound", { move: rewound, moves: splitMoves(game.moves).length });
  if (match.scene.sowing.value) return t("page.sowing");
  if (view.ending) return whoWon(game, view);
  if (game.live?.waiting) return t("page.friend.invite");
  if (phase === "paused") return t("page.chose", { name: nameOf(game, mover), pit: labelIn(view, match.chosen.value) });
  if (phase === "thinking") return t("page.thinks", { name: nameOf(game, mover) });
  return about(game, mover, "turn");
}

/** A sentence that answers what the player is doing now, or that matters more than the last move. */
function remark({ match, game, view }: Props): { text: string; tone?: string } | undefined {
  const { scene } = match;
  const phase = match.phase.value;
  const preview = phase === "ready" && pointedPreview(scene);
  if (scene.refusal.value) return { text: scene.refusal.value.text, tone: "refusal" };
  if (match.hint.value) return { text: match.hint.value.text, tone: "advice" };
  if (preview) return { text: preview.text, tone: "preview" };
  if (phase === "paused") return { text: t("page.pause.prompt") };
  if (phase === "over") return { text: reason(game, view) };
  return undefined;
}

function Told({ game, view, telling, brief }: Omit<Props, "match"> & { telling: Telling; brief: boolean }) {
  const { side, move, cues } = telling;
  const why = (brief ? cues.slice(-1) : cues).map(({ text }) => text);
  const played = move && !(brief && why.length > 0) && about(game, side, "played", { pit: labelIn(view, move) });
  if (!played && why.length === 0) return null;
  return (
    <p class={`told ${side}`} data-cue={cues.at(-1)?.kind}>
      {played} {why.length > 0 && <b>{sentences(...why)}</b>}
    </p>
  );
}

const CustomTagline = ({ rules }: { rules: string }) => useAnswer<RulesSummary>(rulesPath(rules)).answer?.tagline;

export function Status(props: Props) {
  const { match, game, view } = props;
  const brief = layout.value !== "desktop";
  const story = match.scene.story.value;
  const phase = match.phase.value;
  const said = remark(props);
  const decided = view.decided && about(game, view.decided, "decided");
  const fresh =
    story.length === 0 && !game.live && game[view.turn].player === human && match.rewound.value === undefined;
  const lesson = <Link to={`/learn/${gameOf(game.rules)}`}>{t("page.learnLink")}</Link>;
  const told = (telling: Telling, index: number) => (
    <Told key={index} game={game} view={view} telling={telling} brief={brief} />
  );
  const say = (text: ComponentChildren, tone?: string) => (
    <p class="remark" data-tone={tone}>
      {text}
    </p>
  );
  const resume = (phase === "stuck" || (phase === "paused" && !settings.value.pause)) && (
    <Button
      look="primary"
      label={t(phase === "stuck" ? "page.retry" : "page.continue")}
      onClick={() => match.proceed()}
    />
  );

  if (brief) {
    const lead = (["paused", "over", "rewound"].includes(phase) || (game.live && story.length === 0)) &&
      !said?.tone && <b>{headline(props)}. </b>;
    const quiet = story.at(-1)?.cues.length === 0;
    let sentence: ComponentChildren = story.slice(-1).map(told);
    if (said || lead) sentence = say([lead, said?.text], said?.tone);
    else if (fresh) sentence = say([t("page.prompt"), " ", lesson]);
    else if (decided && quiet && phase === "ready") sentence = say(decided, "decided");
    return <div class="status">{phase === "stuck" ? resume : sentence}</div>;
  }
  const standing = decided
    ? say(decided, "decided")
    : say(match.scene.sowing.value ? t("page.skip") : phase === "ready" && t("page.prompt"));
  return (
    <div class="status">
      <div class="headline">
        <h2>{headline(props)}</h2>
        {resume}
      </div>
      {said ? say(said.text, said.tone) : standing}
      <div class="story">
        {fresh ? (
          <p>
            {isCustom(game.rules) ? <CustomTagline rules={game.rules} /> : tagline(game.rules)} {lesson}
          </p>
        ) : (
          story.map(told)
        )}
      </div>
    </div>
  );
}
