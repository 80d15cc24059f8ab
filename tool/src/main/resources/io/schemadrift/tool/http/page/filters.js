// The controls that narrow the feed. They only move the URL, which the page then follows.
/** @import { Filter } from './place.js' */
/** @import { Counts } from './types.js' */
import { button, byId, element, field, fill } from './dom.js';
import { currentPlace, goTo, NO_FILTER } from './place.js';
import { IMPACTS } from './words.js';

const TYPING_MILLIS = 250;
const AGES = {
  '1h': 'Last hour',
  '24h': 'Last 24 hours',
  '7d': 'Last 7 days',
  '30d': 'Last 30 days',
};

/** @type {string[]} */
let monitors = [];

/** @type {Counts['by_change_type']} */
let types = {};

/** Whether the URL was last moved by typing, whose steps Back should not go through. */
let typing = false;
let pause = 0;

const chips = IMPACTS.map(impact => {
  const figure = element('span', 'figure');
  const chip = button(impact, () => toggle(impact), `chip ${impact}`);
  chip.append(' ', figure);
  byId('impacts').append(chip);
  return { impact, chip, figure };
});

/** @param {Partial<Filter>} part */
function narrow(part, typed = false) {
  clearTimeout(pause);
  const replace = typed && typing;
  const filter = { ...currentPlace().filter, search: field('search').value.trim(), ...part };
  if (JSON.stringify(filter) === JSON.stringify(currentPlace().filter)) return;
  goTo({ filter, change: '' }, replace);
  typing = typed;
}

/** @param {string} impact */
function toggle(impact) {
  const chosen = currentPlace().filter.impact.split(',');
  narrow({ impact: IMPACTS.filter(one => chosen.includes(one) !== (one === impact)).join(',') });
}

/** @param {Filter} filter */
export function showFilter(filter) {
  typing = false;
  if (field('search').value.trim() !== filter.search) field('search').value = filter.search;
  for (const { impact, chip } of chips) {
    chip.ariaPressed = String(filter.impact.split(',').includes(impact));
  }
  byId('clear').hidden = !Object.values(filter).some(Boolean);
  showChoices();
}

/** @param {string[]} names */
export function offerMonitors(names) {
  monitors = names;
  showChoices();
}

/**
 * @param {Counts['by_impact']} byImpact
 * @param {Counts['by_change_type']} byType
 */
export function offerCounts(byImpact, byType) {
  for (const { impact, figure } of chips) {
    figure.textContent = (byImpact[impact] ?? 0).toLocaleString();
  }
  types = byType;
  showChoices();
}

function showChoices() {
  const labels = Object.entries(types).map(([type, number]) => [
    type,
    `${type.replaceAll('_', ' ')} (${number.toLocaleString()})`,
  ]);
  offer('monitor', 'All monitors', Object.fromEntries(monitors.map(name => [name, name])));
  offer('type', 'All types', Object.fromEntries(labels));
  offer('since', 'Any time', AGES);
  byId('monitor').hidden = monitors.length < 2 && !currentPlace().filter.monitor;
}

/**
 * Fills a list. What the URL has chosen is always in it, even if nothing has that value.
 *
 * @param {keyof Filter} name
 * @param {string} any
 * @param {Record<string, string>} labels
 */
function offer(name, any, labels) {
  const chosen = currentPlace().filter[name];
  const missing = chosen && !Object.hasOwn(labels, chosen) && new Option(chosen, chosen);
  const options = Object.entries(labels).map(([value, label]) => new Option(label, value));
  fill(byId(name), new Option(any, ''), ...options, missing);
  if (field(name).value !== chosen) field(name).value = chosen;
}

for (const name of ['monitor', 'type', 'since']) {
  byId(name).addEventListener('change', () => narrow({ [name]: field(name).value }));
}
byId('search').addEventListener('input', () => {
  clearTimeout(pause);
  pause = setTimeout(() => narrow({}, true), TYPING_MILLIS);
});
byId('search').addEventListener('blur', () => {
  typing = false;
});
byId('filters').addEventListener('submit', event => {
  event.preventDefault();
  narrow({}, true);
});
byId('clear').addEventListener('click', () => {
  narrow(NO_FILTER);
  byId('search').focus();
});
