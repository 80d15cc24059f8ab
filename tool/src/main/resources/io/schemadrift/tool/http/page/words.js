// Spells counts, times, impacts and failures, the same way all over the page.
/** @import { Entry, Impact } from './types.js' */
import { messageOf } from './api.js';
import { button, element } from './dom.js';

/**
 * Worst first.
 *
 * @type {Impact[]}
 */
export const IMPACTS = ['breaking', 'risky', 'safe'];

/** @type {Record<'day' | 'clock' | 'full', Intl.DateTimeFormat>} */
const FORMATS = {
  day: new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' }),
  clock: new Intl.DateTimeFormat(undefined, { timeStyle: 'short' }),
  full: new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' }),
};

/**
 * @param {string | number | Date} when
 * @param {keyof typeof FORMATS} format
 */
export function spell(when, format) {
  return FORMATS[format].format(new Date(when));
}

/**
 * @param {string} iso
 * @param {keyof typeof FORMATS} format
 */
export function time(iso, format) {
  const made = element('time', '', spell(iso, format));
  made.dateTime = iso;
  if (format !== 'full') made.title = spell(iso, 'full');
  return made;
}

/**
 * Such as "1 change" or "1,200 changes".
 *
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString()} ${number === 1 ? noun : plural}`;
}

/** @param {Impact} word */
export function badge(word) {
  return element('span', `badge ${word}`, word);
}

/** @param {Entry} entry */
export function worstImpact({ impact }) {
  return IMPACTS.find(one => one === impact.readers || one === impact.writers) ?? 'safe';
}

/**
 * How sure a guessed rename is, such as "a guess, 87% sure". Empty for a change that is certain.
 *
 * @param {Entry} entry
 */
export function doubt({ details: { confidence = 1 } }) {
  return confidence < 1 ? `a guess, ${Math.min(99, Math.round(confidence * 100))}% sure` : '';
}

/**
 * What could not be done and why, to stand where its result would have.
 *
 * @param {string} what
 * @param {unknown} failure
 * @param {() => unknown} [retry]
 */
export function problem(what, failure, retry) {
  const why = messageOf(failure).replace(/[^.?]$/, '$&.');
  const text = element('p', '', element('strong', '', what), ' ', why);
  return element('div', 'notice bad', text, retry && button('Try again', retry));
}
