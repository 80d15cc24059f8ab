// Finds which lines and words differ between two texts.
import { element } from './dom.js';

/** Beyond this many pairs of items, what lies between the equal ends counts as replaced. */
const MOST_PAIRS = 4_000_000;

/** @typedef {{same: boolean, old: string[], now: string[]}} Run */

/**
 * Splits two lists into runs that are alike and runs that differ. Their equal ends are taken off
 * first, as most changes are a few items in a long text.
 *
 * @param {string[]} old
 * @param {string[]} now
 * @returns {Run[]}
 */
function runsOf(old, now) {
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const alike = (/** @type {string[]} */ items) => ({ same: true, old: items, now: items });
  return [
    alike(old.slice(0, head)),
    ...runsByLongestCommonPart(
      old.slice(head, old.length - tail),
      now.slice(head, now.length - tail),
    ),
    alike(old.slice(old.length - tail)),
  ];
}

/**
 * @param {string[]} old
 * @param {string[]} now
 * @returns {Run[]}
 */
function runsByLongestCommonPart(old, now) {
  if (old.length * now.length > MOST_PAIRS) return [{ same: false, old, now }];
  // For each two places, how many items the lists have in common from there on.
  const width = now.length + 1;
  const table = new Uint32Array((old.length + 1) * width);
  const common = (/** @type {number} */ i, /** @type {number} */ j) => table[i * width + j] ?? 0;
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      table[i * width + j] =
        old[i] === now[j] ? common(i + 1, j + 1) + 1 : Math.max(common(i + 1, j), common(i, j + 1));
    }
  }
  /** @type {Run[]} */
  const runs = [];
  for (let i = 0, j = 0; i < old.length || j < now.length; ) {
    const same = old[i] === now[j];
    const gone = j === now.length || (i < old.length && common(i + 1, j) >= common(i, j + 1));
    if (runs.at(-1)?.same !== same) runs.push({ same, old: [], now: [] });
    if (same || gone) runs.at(-1)?.old.push(old[i++] ?? '');
    if (same || !gone) runs.at(-1)?.now.push(now[j++] ?? '');
  }
  return runs;
}

/**
 * Each line beside its counterpart. A line that has none stands beside `undefined`.
 *
 * @param {string[]} old
 * @param {string[]} now
 */
export function alignLines(old, now) {
  return runsOf(old, now).flatMap(run =>
    Array.from({ length: Math.max(run.old.length, run.now.length) }, (_, i) => [
      run.old[i],
      run.now[i],
    ]),
  );
}

/**
 * Both texts as nodes, with what only the old one has in `del`, and the new one in `ins`.
 *
 * @param {string} old
 * @param {string} now
 */
export function markWords(old, now) {
  const runs = runsOf(wordsOf(old), wordsOf(now));
  const sides = /** @type {const} */ ([
    ['old', 'del'],
    ['now', 'ins'],
  ]);
  return sides.map(([side, tag]) =>
    runs
      .filter(run => run[side].length > 0)
      .map(run => (run.same ? run[side].join('') : element(tag, '', run[side].join('')))),
  );
}

/** @param {string} text */
function wordsOf(text) {
  return text.match(/[\p{L}\p{M}\p{N}_]+|\s+|./gsu) ?? [];
}
