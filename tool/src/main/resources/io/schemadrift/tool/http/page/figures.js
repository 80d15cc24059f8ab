// Fetches and shows every count that follows the filter.
/** @import { Filter } from './place.js' */
/** @import { Counts } from './types.js' */
import { get } from './api.js';
import { chartOf } from './chart.js';
import { byId, element, fill } from './dom.js';
import { offerCounts } from './filters.js';
import { parametersOf } from './place.js';

const TILES = /** @type {const} */ ([
  'total_assets',
  'assets_with_changes',
  'changes_last_24h',
  'changes_last_7d',
]);

/** Numbers the requests, since only the answer to the last may be shown. */
let asked = 0;

/** @param {Filter} filter */
export async function updateFigures(filter) {
  const mine = ++asked;
  const matching = countsOf(filter);
  try {
    // A control counts what each of its choices would give, so it leaves its own choice out.
    const [counts, anyImpact, anyType] = await Promise.all([
      matching,
      filter.impact ? countsOf({ ...filter, impact: '' }) : matching,
      filter.type ? countsOf({ ...filter, type: '' }) : matching,
    ]);
    if (mine !== asked) return;
    for (const tile of TILES) fill(byId(tile), counts[tile].toLocaleString());
    fill(byId('chart'), ...chartOf(counts.by_day));
    offerCounts(anyImpact.by_impact, anyType.by_change_type);
  } catch {
    // The feed or the monitors fail for the same cause, and give it.
    if (mine !== asked) return;
    for (const tile of TILES) fill(byId(tile), '–');
    fill(byId('chart'), element('figcaption', '', 'The changes cannot be counted now.'));
  }
}

/** @param {Filter} filter */
async function countsOf(filter) {
  /** @type {{data: Counts}} */
  const { data } = await get('counts', { ...parametersOf(filter), time_zone: utcOffset() });
  return data;
}

/** Such as +01:00. The zone's name might be newer than the server's list of them. */
function utcOffset() {
  const minutes = -new Date(Date.now()).getTimezoneOffset();
  const size = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return (minutes < 0 ? '-' : '+') + size;
}
