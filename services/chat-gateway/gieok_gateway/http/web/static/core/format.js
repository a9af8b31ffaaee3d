// Numbers and times, in the page's language and the device's time zone.
import { language } from "./language.js";

function dates(options) {
  const format = new Intl.DateTimeFormat(language, options);
  // A bare date is a day on the calendar, which Date would read as midnight in UTC.
  return (at) => format.format(new Date(at.length === 10 ? `${at}T00:00` : at));
}

export const number = new Intl.NumberFormat(language).format;
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
export const size = (bytes) => `${number(Math.ceil((10 * bytes) / 2 ** 20) / 10)} MiB`;
export const clock = dates({ timeStyle: "short" });
export const fullDay = dates({ dateStyle: "full" });
export const moment = dates({ month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

const HALF_A_YEAR_MS = 182 * 86_400_000;
const monthDay = dates({ month: "short", day: "numeric" });
const yearMonthDay = dates({ dateStyle: "medium" });
const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });

export const sameDay = (one, other) => new Date(one).toDateString() === new Date(other).toDateString();
export const day = (at) => (Math.abs(new Date(at) - Date.now()) < HALF_A_YEAR_MS ? monthDay(at) : yearMonthDay(at));
export const recent = (at) => (sameDay(at, Date.now()) ? clock(at) : day(at));

export function fromNow(at) {
  const minutes = (new Date(at) - Date.now()) / 60_000;
  const [unit, size] = [
    ["day", 1440],
    ["hour", 60],
  ].find(([, each]) => Math.abs(minutes) >= each) ?? ["minute", 1];
  return relative.format(Math.round(minutes / size), unit);
}
