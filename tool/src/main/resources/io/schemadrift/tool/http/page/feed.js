// Lists the changes. The list never moves under its reader: newer ones wait behind a notice.
/** @import { Filter } from './place.js' */
/** @import { Page } from './types.js' */
import { get } from './api.js';
import { button, byId, element, fill } from './dom.js';
import { feedRow } from './feed-row.js';
import { parametersOf, rememberRows, rowsShown } from './place.js';
import { count, problem, spell } from './words.js';

const PAGE = 50;
const LARGEST_PAGE = 1000;

/**
 * @typedef {object} Feed
 * @property {Filter} filter
 * @property {Record<string, string>} parameters fixed when it opened, so that its pages agree
 * @property {(newest: string) => void} opened
 * @property {Map<string, HTMLElement>} links by the id of their entry
 * @property {number} total
 * @property {string} cursor
 * @property {string} day that of the last row
 * @property {string[]} missing the monitors that a page of it lacked
 * @property {boolean} loading
 */

/**
 * The feed on show. An answer for any other is dropped.
 *
 * @type {Feed | null}
 */
let current = null;

/** @type {HTMLElement | undefined} */
let chosen;

/**
 * @param {Filter} filter
 * @param {(newest: string) => void} opened gets the id of the first entry, or an empty text
 */
export function openFeed(filter, opened) {
  const parameters = parametersOf(filter);
  current = {
    filter,
    parameters,
    opened,
    links: new Map(),
    total: 0,
    cursor: '',
    day: '',
    missing: [],
    loading: false,
  };
  fill(byId('news'));
  return load(current, Math.min(LARGEST_PAGE, Math.max(PAGE, rowsShown())));
}

export function closeFeed() {
  current = null;
  byId('feed').replaceChildren();
}

/**
 * @param {Feed} feed
 * @param {number} limit
 */
async function load(feed, limit) {
  if (feed.loading) return;
  const first = feed.links.size === 0;
  /** @type {Page | undefined} */
  let page;
  let trouble;
  feed.loading = true;
  byId('feed').ariaBusy = 'true';
  try {
    page = await get('changes', { ...feed.parameters, cursor: feed.cursor, limit: String(limit) });
  } catch (failure) {
    trouble = problem('The changes could not be loaded.', failure, () => {
      if (current) load(current, PAGE);
    });
  }
  feed.loading = false;
  if (feed !== current) return;
  byId('feed').ariaBusy = 'false';
  if (first) byId('feed').replaceChildren();
  if (page) append(feed, page);
  fill(byId('feed-problem'), trouble ?? lacking(feed));
  fill(byId('count'), page || !first ? progressOf(feed) : '');
  byId('older').hidden = !feed.cursor;
  if (first) feed.opened(page?.data[0]?.id ?? '');
}

/**
 * @param {Feed} feed
 * @param {Page} page
 */
function append(feed, { data, pagination, unavailable_monitors: missing = [] }) {
  for (const entry of data) {
    const day = spell(entry.detected_at, 'day');
    const link = feedRow(entry, feed.filter);
    byId('feed').append(element('li', '', day !== feed.day && element('h2', 'day', day), link));
    feed.links.set(entry.id, link);
    feed.day = day;
  }
  feed.missing =
    feed.links.size > data.length ? [...new Set([...feed.missing, ...missing])] : missing;
  feed.total = pagination.total;
  feed.cursor = pagination.next_cursor ?? '';
}

/** @param {Feed} feed */
function lacking({ missing }) {
  const names = missing.join(', ');
  return (
    names && element('p', 'notice warn', `The changes of ${names} are missing from this list.`)
  );
}

/** @param {Feed} feed */
function progressOf({ links, total, filter }) {
  if (total > 0) return `${links.size.toLocaleString()} of ${total.toLocaleString()}`;
  return Object.values(filter).some(Boolean) ? 'No changes match' : 'No changes yet';
}

export async function lookForNewer() {
  const feed = current;
  if (!feed || feed.loading) return;
  if (feed.links.size === 0) return load(feed, PAGE);
  // A failure is left to the monitors, which tell of it at the same moment.
  /** @type {Page | null} */
  const page = await get('changes', feed.parameters).catch(() => null);
  if (!page || feed !== current) return;
  const unseen = page.data.filter(entry => !feed.links.has(entry.id)).length;
  const newer = Math.max(unseen, page.pagination.total - feed.total);
  const back = feed.missing.some(name => !page.unavailable_monitors?.includes(name));
  const label = back
    ? 'Show the changes that were missing'
    : `Show ${count(newer, 'newer change')}`;
  fill(byId('news'), (back || newer > 0) && button(label, showNewer));
}

async function showNewer() {
  if (!current) return;
  await openFeed(current.filter, current.opened);
  byId('feed').querySelector('a')?.focus();
}

/**
 * @param {string} id
 * @param {boolean} reveal whether to scroll to its row
 */
export function markChosen(id, reveal) {
  const link = current?.links.get(id);
  if (link === chosen) return;
  chosen?.removeAttribute('aria-current');
  chosen = link;
  link?.setAttribute('aria-current', 'true');
  if (reveal) link?.scrollIntoView({ block: 'nearest' });
}

export function focusChosen() {
  chosen?.focus();
}

byId('older').addEventListener('click', async () => {
  const feed = current;
  if (!feed) return;
  const shown = feed.links.size;
  await load(feed, PAGE);
  if (feed !== current) return;
  rememberRows(feed.links.size);
  const firstAdded = [...feed.links.values()][shown];
  if (firstAdded) firstAdded.focus();
  else byId('feed-problem').scrollIntoView({ block: 'center' });
});

byId('feed').addEventListener('keydown', event => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !current) return;
  event.preventDefault();
  const links = [...current.links.values()];
  links[links.indexOf(/** @type {HTMLElement} */ (event.target)) + step]?.focus();
});
