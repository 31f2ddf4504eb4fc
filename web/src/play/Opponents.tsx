// The choice of a bot, and what a game did to the person's rating.
import type { Rating } from "../api/types";
import { catalogue, isBot } from "../app/catalogue";
import { playerName } from "../app/names";
import { t, textFor } from "../app/texts";
import { Portrait } from "../ui/Portrait";

/** A rating that rests on few games has a question mark, as players are used to. */
const ratingText = ({ rating, provisional }: Rating) => `${rating}${provisional ? "?" : ""}`;

interface Props {
  chosen: string;
  rating: Rating | undefined;
  onChoose(player: string): void;
}

/** The ten bots, the weakest first, with a mark on the one that fits the person's rating. */
export function Opponents({ chosen, rating, onChoose }: Props) {
  return (
    <fieldset class="field opponents">
      <legend>
        {t("page.opponent")}
        {rating && rating.games > 0 && ` · ${t("rating.yours", { rating: ratingText(rating) })}`}
      </legend>
      <div>
        {catalogue.value.bots.map((bot, rung) => (
          <label key={bot} class="card">
            <input type="radio" name="opponent" value={bot} checked={bot === chosen} onChange={() => onChoose(bot)} />
            <Portrait player={bot} />
            <b>{playerName(bot)}</b>
            {bot === rating?.opponent ? (
              <mark>{t("page.opponent.fits")}</mark>
            ) : (
              <small>{rating?.bots[rung]?.rating}</small>
            )}
          </label>
        ))}
      </div>
      <p aria-live="polite">{isBot(chosen) && `${playerName(chosen)}: ${textFor(`player.${chosen}.about`)}`}</p>
    </fieldset>
  );
}

export function RatingChange({ rating }: { rating: Rating }) {
  const { change } = rating;
  return (
    <p class="rated">
      {change === null
        ? t("rating.uncounted")
        : t("rating.yours", { rating: `${ratingText(rating)} (${change < 0 ? "−" : "+"}${Math.abs(change)})` })}
    </p>
  );
}
