// One change in the feed, as a link to it.
/** @import { Filter } from './place.js' */
/** @import { Entry } from './types.js' */
import { element } from './dom.js';
import { goTo, linkTo } from './place.js';
import { badge, count, doubt, time, worstImpact } from './words.js';

/**
 * @param {Entry} entry
 * @param {Filter} filter
 */
export function feedRow(entry, filter) {
  const place = { filter, change: entry.id };
  const notes = [entry.details.waiver && 'waived', doubt(entry), reach(entry)];
  const link = element(
    'a',
    entry.details.waiver ? 'is-waived' : '',
    badge(worstImpact(entry)),
    element('span', 'what', entry.description),
    time(entry.detected_at, 'clock'),
    element(
      'span',
      'where',
      element('span', 'name', entry.qualified_name),
      ...notes.map(note => note && element('span', 'note', note)),
    ),
  );
  link.href = linkTo(place);
  link.addEventListener('click', event => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(place);
  });
  return link;
}

/**
 * Such as "breaks 2 consumers", or nothing if the change affects none that is known.
 *
 * @param {Entry} entry
 */
function reach({ consumers }) {
  if (!consumers?.length) return '';
  const broken = consumers.filter(consumer => consumer.impact === 'breaking').length;
  return `${broken ? 'breaks' : 'may break'} ${count(broken || consumers.length, 'consumer')}`;
}
