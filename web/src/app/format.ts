// Numbers, dates and durations, as the page's language writes them.
import { formatLocale, formatNumber, messages, t } from "./texts";

export { formatNumber };

const withMinusSign = (text: string) => text.replace("-", "−");

/** +3, −3 or 0. */
export const signed = (number: number) => withMinusSign(formatNumber(number, { signDisplay: "exceptZero" }));

/** Takes 50 for a half. */
export const formatPercent = (percent: number) => withMinusSign(formatNumber(percent / 100, { style: "percent" }));

/** A year, month or day, given as 2024, 2024-03 or 2024-03-05. */
export function formatDay(date: string): string {
  const [, month, day] = date.split("-");
  // A language that borrows another's formats must not show that one's names of the months.
  const inDigits = formatLocale() !== messages.value.language;
  return new Date(date).toLocaleDateString(formatLocale(), {
    year: "numeric",
    month: month ? (inDigits ? "2-digit" : "short") : undefined,
    day: day ? (inDigits ? "2-digit" : "numeric") : undefined,
    timeZone: "UTC",
  });
}

/** A time where the person is, as 2024-03-05T14:30. */
export const localTime = (time: number) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

export const dayOf = (time: number) => localTime(time).slice(0, 10);

const splitSeconds = (total: number) => ({
  hours: Math.floor(total / 3600),
  minutes: Math.floor(total / 60) % 60,
  seconds: Math.floor(total) % 60,
});

/** Whole seconds as a clock shows them, such as 4:58 or 1:00:00. */
export function formatClock(total: number): string {
  const { hours, minutes, seconds } = splitSeconds(total);
  const two = (number: number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}`;
}

/** Less than a minute as a clock shows it, such as 0:09.5. */
export const formatClockTenths = (milliseconds: number) =>
  `0:${formatNumber(Math.floor(milliseconds / 100) / 10, { minimumIntegerDigits: 2, minimumFractionDigits: 1 })}`;

/** Whole seconds with their units, such as "5 min" or "1 min 30 s". */
export function formatDuration(total: number): string {
  const day = 24 * 3600;
  const parts = { days: Math.floor(total / day), ...splitSeconds(total % day) };
  const units = (["days", "hours", "minutes", "seconds"] as const).filter((unit) => parts[unit] > 0);
  return (units.length > 0 ? units : (["seconds"] as const))
    .map((unit) => t(`page.unit.${unit}`, { number: parts[unit] }))
    .join(" ");
}
