// Draws the changes of the last days as bars, stacked by impact.
/** @import { Day } from './types.js' */
import { element, spoken } from './dom.js';
import { IMPACTS, spell } from './words.js';

const DAYS = 30;

/** @param {Day[]} counted */
export function chartOf(counted) {
  const byDate = new Map(counted.map(day => [day.date, day]));
  const days = Array.from({ length: DAYS }, (_, i) => {
    const date = new Date(Date.now());
    date.setDate(date.getDate() - (DAYS - 1 - i));
    return { label: spell(date, 'day'), day: byDate.get(isoDate(date)) };
  });
  const most = Math.max(...days.map(({ day }) => totalOf(day)));
  const scale = most > 0 ? `up to ${most.toLocaleString()}` : `none in ${DAYS} days`;
  const axis = element('div', 'axis', element('span', '', days[0]?.label), 'Today');
  axis.ariaHidden = 'true';
  return [
    element('figcaption', '', element('span', '', `Changes per day, ${scale}`), legend()),
    element('ol', 'bars', ...days.map(({ label, day }) => bar(label, day, most))),
    axis,
  ];
}

function legend() {
  const keys = element('span', 'legend', ...IMPACTS.map(one => element('span', one, one)));
  keys.ariaHidden = 'true';
  return keys;
}

/** @param {Date} date */
function isoDate(date) {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {Day | undefined} day */
function totalOf(day) {
  return day ? day.breaking + day.risky + day.safe : 0;
}

/**
 * @param {string} label
 * @param {Day | undefined} day
 * @param {number} most
 */
function bar(label, day, most) {
  const made = element('li', 'bar');
  if (!day) {
    made.ariaHidden = 'true';
    return made;
  }
  const present = IMPACTS.filter(impact => day[impact] > 0);
  made.title = `${label}: ${present.map(one => `${day[one].toLocaleString()} ${one}`).join(', ')}`;
  made.append(spoken(made.title));
  for (const impact of present) {
    const part = element('i', impact);
    part.style.height = `${(100 * day[impact]) / most}%`;
    made.append(part);
  }
  return made;
}
