// Shows the chosen change: its verdicts, the consumers that it affects, and what differs.
/** @import { Entry, Row } from './types.js' */
import { get } from './api.js';
import { comparisonOf } from './comparison.js';
import { byId, element } from './dom.js';
import { linkTo, NO_FILTER } from './place.js';
import { badge, doubt, IMPACTS, problem, time } from './words.js';

/** The others are folded, so that the difference stays on screen. */
const CONSUMERS_SHOWN = 3;

/** The id of the change that is on show or on its way. */
let wanted = '';

export function showNoChange() {
  wanted = '';
  byId('change').replaceChildren(element('p', 'empty', 'Choose a change to see what differs.'));
}

/** @param {string} id */
export function showChange(id) {
  if (id !== wanted) load(id);
}

/** @param {string} id */
async function load(id) {
  wanted = id;
  // At once, so that another change's table never stands beside this one's row.
  byId('change').replaceChildren(element('p', 'empty loading', 'Loading…'));
  let parts;
  try {
    /** @type {{data: Entry & {comparison: Row[]}}} */
    const { data } = await get(`changes/${encodeURIComponent(id)}`);
    parts = [heading(data), verdicts(data), consumers(data), ...comparisonOf(data.comparison)];
  } catch (failure) {
    const notice = problem('This change could not be loaded.', failure, () => load(id));
    notice.role = 'alert';
    parts = [notice];
  }
  if (id !== wanted) return;
  byId('change').replaceChildren(element('article', '', ...parts));
  byId('detail').scrollTop = 0;
}

/** @param {Entry} entry */
function heading(entry) {
  const link = element('a', 'permalink', time(entry.detected_at, 'full'));
  link.href = linkTo({ filter: NO_FILTER, change: entry.id });
  link.title = 'A link to this change';
  const name = element('span', 'name', entry.qualified_name);
  return element('div', '', element('h2', '', entry.description), element('p', 'meta', name, link));
}

/** @param {Entry} entry */
function verdicts(entry) {
  const { waiver, rename_candidates: halves, may_be_lost_access: maybeHidden } = entry.details;
  const notes = [
    doubt(entry) && `This is ${doubt(entry)}.`,
    halves?.length && `This may be half of a rename, with ${halves.join(' or ')}.`,
    maybeHidden && 'It may still exist, if the account has only lost its access.',
    waiver && `Waived: ${waiver}`,
  ];
  const rows = /** @type {const} */ (['readers', 'writers']).map(who =>
    element(
      'p',
      'verdict',
      element('span', 'who', who),
      badge(entry.impact[who]),
      element('span', 'why', entry.reasons[who]),
    ),
  );
  return element(
    'div',
    'verdicts',
    ...rows,
    ...notes.map(note => !!note && element('p', 'aside', note)),
  );
}

/** @param {Entry} entry */
function consumers({ consumers: affected, consumers_error: error }) {
  if (error) return problem('The consumers could not be resolved.', error);
  if (!affected) return null;
  if (affected.length === 0) return element('p', 'quiet', 'It touches none of your consumers.');
  const worstFirst = IMPACTS.flatMap(impact => affected.filter(one => one.impact === impact));
  const rows = worstFirst.map(({ name, impact, via, location, reason }) => {
    const about = [reason, via && `via ${via}`, location].filter(Boolean).join(' · ');
    return element(
      'li',
      '',
      badge(impact),
      element('span', 'name', name),
      element('small', '', about),
    );
  });
  const list = (/** @type {HTMLElement[]} */ items) => element('ul', 'consumers', ...items);
  const rest = rows.slice(CONSUMERS_SHOWN);
  const more = element('summary', '', `${rest.length.toLocaleString()} more`);
  return element(
    'section',
    '',
    element('h3', '', 'Affected consumers'),
    list(rows.slice(0, CONSUMERS_SHOWN)),
    rest.length > 0 && element('details', '', more, list(rest)),
  );
}
