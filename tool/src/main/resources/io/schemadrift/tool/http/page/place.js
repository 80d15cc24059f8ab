// The URL's fragment holds the filter and the chosen change: #search=cust&impact=risky&change=ID.

/** @typedef {Record<'search' | 'monitor' | 'impact' | 'type' | 'since', string>} Filter */

/** @typedef {{filter: Filter, change: string}} Place */

/** @type {Filter} */
export const NO_FILTER = { search: '', monitor: '', impact: '', type: '', since: '' };

let moved = () => {};

/** @returns {Place} */
export function currentPlace() {
  const given = new URLSearchParams(location.hash.slice(1));
  const values = Object.keys(NO_FILTER).map(name => [name, given.get(name) ?? '']);
  return { filter: Object.fromEntries(values), change: given.get('change') ?? '' };
}

/** @param {Place} place */
export function linkTo({ filter, change }) {
  const values = Object.entries({ ...filter, change }).filter(([, value]) => value);
  return `#${new URLSearchParams(values)}`;
}

/**
 * @param {Place} place
 * @param {boolean} replace whether Back should skip the place that is left
 */
export function goTo(place, replace = false) {
  const here = currentPlace();
  if (linkTo(place) === linkTo(here)) return;
  const sameFeed = JSON.stringify(place.filter) === JSON.stringify(here.filter);
  history[replace ? 'replaceState' : 'pushState'](
    sameFeed ? history.state : null,
    '',
    linkTo(place),
  );
  moved();
}

/** @param {() => void} listener called after a step of the page, Back, Forward or a pasted link */
export function onMove(listener) {
  moved = listener;
  addEventListener('popstate', listener);
}

/** How many entries were on show at this place, so that a reload can bring them back. */
export function rowsShown() {
  return Number(history.state?.rows) || 0;
}

/** @param {number} rows */
export function rememberRows(rows) {
  history.replaceState({ rows }, '');
}

/**
 * The filter as the API takes it. The time is an age, such as 24h or 7d, or else goes as it is.
 *
 * @param {Filter} filter
 */
export function parametersOf({ search, monitor, impact, type, since }) {
  const [, amount, unit] = /^(\d{1,4})([hd])$/.exec(since) ?? [];
  const hours = Number(amount) * (unit === 'd' ? 24 : 1);
  const from = unit ? new Date(Date.now() - hours * 3_600_000).toISOString() : since;
  return { search, monitor, impact, change_type: type, since: from };
}
