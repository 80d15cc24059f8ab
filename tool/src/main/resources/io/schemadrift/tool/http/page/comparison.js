// Draws before and after as one table. Rows far from the change are folded.
/** @import { Row, Side } from './types.js' */
import { alignLines, markWords } from './differences.js';
import { button, element, spoken } from './dom.js';
import { count } from './words.js';

/** How many rows stay open on each side of a marked one. */
const CONTEXT = 2;

/** Fewer rows than this take no more room than their fold would. */
const SHORTEST_FOLD = 4;

/** @param {Row[]} given */
export function comparisonOf(given) {
  const rows = given.flatMap(row => (row.section === 'definition' ? linesOf(row) : [row]));
  const body = element('tbody', '');
  for (const { start, end, far } of runsOf(rows)) {
    const draw = () =>
      rows.slice(start, end).flatMap((row, i) => drawRow(row, rows[start + i - 1]));
    if (far && end - start >= SHORTEST_FOLD) body.append(fold(rows.slice(start, end), draw));
    else for (const drawn of draw()) body.append(drawn);
  }
  const head = element('tr', '', ...['Before', 'After'].map(title => element('th', '', title)));
  const others = rows.some(row => !row.marked && differs(row));
  return [
    element('table', 'comparison', element('thead', '', head), body),
    others && element('p', 'key', 'A dotted edge shows what else the same scan found.'),
  ];
}

/**
 * A query or a body, as a row for each line.
 *
 * @param {Row} row
 * @returns {Row[]}
 */
function linesOf({ section, before, after, marked }) {
  const side = (/** @type {string | undefined} */ text) =>
    text === undefined ? null : { name: '', text };
  return alignLines(before?.text.split('\n') ?? [], after?.text.split('\n') ?? []).map(
    ([old, now]) => ({
      section,
      before: side(old),
      after: side(now),
      marked: marked && old !== now,
    }),
  );
}

/**
 * Splits the rows into runs that are near a marked row, and runs that are not.
 *
 * @param {Row[]} rows
 */
function runsOf(rows) {
  /** @type {{start: number, end: number, far: boolean}[]} */
  const runs = [];
  rows.forEach((_, i) => {
    const far = !rows.slice(Math.max(0, i - CONTEXT), i + CONTEXT + 1).some(row => row.marked);
    const last = runs.at(-1);
    if (last?.far === far) last.end++;
    else runs.push({ start: i, end: i + 1, far });
  });
  return runs;
}

/** @param {Row} row */
function differs({ before, after }) {
  return before?.name !== after?.name || before?.text !== after?.text;
}

/**
 * @param {Row[]} rows
 * @param {() => HTMLElement[]} draw
 */
function fold(rows, draw) {
  const changed = rows.filter(differs).length;
  const label = changed
    ? `Show ${count(rows.length, 'row')}, of which the same scan changed ${changed.toLocaleString()}`
    : `Show ${count(rows.length, 'unchanged row')}`;
  const folded = wideRow('fold', 'td', button(label, open));
  function open() {
    const drawn = draw();
    for (const row of drawn) folded.before(row);
    folded.remove();
    drawn[0]?.setAttribute('tabindex', '-1');
    drawn[0]?.focus({ preventScroll: true });
  }
  return folded;
}

/**
 * @param {string} classes
 * @param {'td' | 'th'} tag
 * @param {Node | string} content
 */
function wideRow(classes, tag, content) {
  const cell = element(tag, '', content);
  cell.colSpan = 2;
  return element('tr', classes, cell);
}

/**
 * The row, under its section's title if it is the first of that.
 *
 * @param {Row} row
 * @param {Row | undefined} previous
 */
function drawRow(row, previous) {
  const { before, after } = row;
  const state = row.marked ? 'marked' : differs(row) ? 'other' : 'same';
  const both = row.marked && before && after;
  const names = both ? markWords(before.name, after.name) : [[before?.name], [after?.name]];
  const texts = both ? markWords(before.text, after.text) : [[before?.text], [after?.text]];
  const cells = [before, after].map((side, i) =>
    drawCell(side, i === 0 ? 'before' : 'after', state, names[i] ?? [], texts[i] ?? []),
  );
  const titled = previous ? previous.section !== row.section : row.section !== 'properties';
  const drawn = element('tr', `${state} ${row.section}`, ...cells);
  return titled ? [wideRow('section', 'th', row.section), drawn] : [drawn];
}

/**
 * @param {Side | null} side
 * @param {'before' | 'after'} which
 * @param {string} state
 * @param {(Node | string | undefined)[]} name
 * @param {(Node | string | undefined)[]} text
 */
function drawCell(side, which, state, name, text) {
  if (!side) return element('td', `${which} absent`, spoken('not there'));
  const label = side.name && element('b', '', ...name);
  const said = state === 'marked' && spoken(which === 'before' ? 'was: ' : 'now: ');
  return element('td', which, said, label, label && ' ', element('span', 'text', ...text));
}
