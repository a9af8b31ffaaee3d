// Formats numbers and times in the page's language and the device's time zone.
import { language } from "./language.js";

/**
 * @param {Intl.DateTimeFormatOptions} options
 * @returns {(at: string) => string}
 */
function dates(options) {
  const format = new Intl.DateTimeFormat(language, options);
  // A bare date is a day on the calendar, which Date would read as midnight in UTC.
  return (at) => format.format(new Date(at.length === 10 ? `${at}T00:00` : at));
}

const numbers = new Intl.NumberFormat(language);
/** @param {number} amount */
export const number = (amount) => numbers.format(amount);
/**
 * @param {number} amount
 * @param {string} noun
 */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
/** @param {number} bytes */
export const size = (bytes) => `${number(Math.ceil((10 * bytes) / 2 ** 20) / 10)} MiB`;
export const clock = dates({ timeStyle: "short" });
export const fullDay = dates({ dateStyle: "full" });
export const moment = dates({ month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

const HALF_A_YEAR_MS = 182 * 86_400_000;
const monthDay = dates({ month: "short", day: "numeric" });
const yearMonthDay = dates({ dateStyle: "medium" });
const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });

/**
 * @param {string} one
 * @param {string | number} other
 */
export const sameDay = (one, other) => new Date(one).toDateString() === new Date(other).toDateString();
/** @param {string} at */
export const day = (at) => (Math.abs(Date.parse(at) - Date.now()) < HALF_A_YEAR_MS ? monthDay(at) : yearMonthDay(at));
/** @param {string} at */
export const recent = (at) => (sameDay(at, Date.now()) ? clock(at) : day(at));

/** @param {string} at */
export function fromNow(at) {
  const minutes = (Date.parse(at) - Date.now()) / 60_000;
  if (Math.abs(minutes) >= 1440) return relative.format(Math.round(minutes / 1440), "day");
  if (Math.abs(minutes) >= 60) return relative.format(Math.round(minutes / 60), "hour");
  return relative.format(Math.round(minutes), "minute");
}
