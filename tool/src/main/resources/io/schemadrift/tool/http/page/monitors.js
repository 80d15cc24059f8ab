// Shows each monitor's state in the header, and says in sentences what is wrong.
/** @import { Monitor, Warning } from './types.js' */
/** @import { Child } from './dom.js' */
import { get } from './api.js';
import { byId, element, fill } from './dom.js';
import { offerMonitors } from './filters.js';
import { count, problem, spell } from './words.js';

/** @typedef {{level: 'bad' | 'warn', label: string, body: Child[]}} Trouble */

const OF_SCOPE = ['unmatched_pattern', 'nothing_compared'];

/** @type {Monitor[]} */
let known = [];
let knownAt = 0;

export async function updateMonitors() {
  try {
    /** @type {{data: Monitor[]}} */
    const { data } = await get('monitors');
    known = data;
    knownAt = Date.now();
    offerMonitors(data.map(monitor => monitor.name));
    show();
  } catch (failure) {
    fill(byId('monitors'), ...known.map(({ name }) => pill(name, 'unknown', 'state unknown')));
    const since = knownAt ? ` since ${spell(knownAt, 'full')}` : '';
    fill(byId('notices'), problem(`This page has had no news${since}.`, failure));
    document.title = 'No connection · SchemaDrift';
  }
}

function show() {
  const states = known.map(monitor => ({ monitor, troubles: troublesOf(monitor) }));
  fill(
    byId('monitors'),
    ...states.map(({ monitor: { name, scans }, troubles: [worst] }) => {
      const fine = scans.last_success ? `scanned ${spell(scans.last_success, 'full')}` : 'starting';
      return pill(name, worst?.level ?? 'ok', worst?.label ?? fine);
    }),
  );
  const notices = states.flatMap(({ monitor, troubles }) =>
    troubles.map(({ level, label, body }) => {
      const lead = element('strong', '', `${monitor.name}: ${label}.`);
      return element('div', `notice ${level}`, element('div', '', lead, ' ', ...body));
    }),
  );
  fill(byId('notices'), ...notices);
  const failing = states.some(({ troubles }) => troubles[0]?.level === 'bad');
  document.title = failing ? 'Failing · SchemaDrift' : 'SchemaDrift';
}

/**
 * @param {string} name
 * @param {string} level
 * @param {string} state
 */
function pill(name, level, state) {
  return element('li', level, element('strong', '', name), ' ', element('span', 'state', state));
}

/**
 * Worst first.
 *
 * @param {Monitor} monitor
 */
function troublesOf({ scans, history, notifications, warnings }) {
  /** @type {Trouble[]} */
  const troubles = [];
  const lastGood = scans.last_success
    ? `The last good scan was on ${spell(scans.last_success, 'full')}.`
    : 'No scan has succeeded since the server started.';
  if (!history.healthy) {
    const body = [
      `Its changes can be neither shown nor recorded. ${lastGood}`,
      cause(history.error),
    ];
    troubles.push({ level: 'bad', label: 'history unavailable', body });
  } else if (!scans.healthy) {
    troubles.push({
      level: 'bad',
      label: 'scans failing',
      body: [lastGood, cause(scans.last_error)],
    });
  }
  for (const [name, health] of Object.entries(notifications)) {
    if (health.consecutive_failures > 0 && history.healthy) {
      const body = [
        `Alerts to ${name} are waiting, and will be tried again.`,
        cause(health.last_error),
      ];
      troubles.push({ level: 'warn', label: 'notification failing', body });
    }
    if (health.set_aside > 0) {
      const batches = count(health.set_aside, 'batch', 'batches');
      const command = element('code', '', 'schemadrift schema resend');
      const body = [`${name} refused ${batches} of changes. To send again: `, command];
      troubles.push({ level: 'warn', label: 'alerts set aside', body });
    }
  }
  if (warnings.length > 0) {
    troubles.push({
      level: 'warn',
      label: count(warnings.length, 'warning'),
      body: listOf(warnings),
    });
  }
  return troubles;
}

/** @param {string | null} message */
function cause(message) {
  return message && element('small', 'cause', message);
}

/**
 * The first warning, which is one about the scope if there is any, and the others folded.
 *
 * @param {Warning[]} warnings
 */
function listOf(warnings) {
  const [first, ...others] = warnings
    .toSorted((a, b) => Number(OF_SCOPE.includes(b.code)) - Number(OF_SCOPE.includes(a.code)))
    .map(({ schema, table, message }) =>
      table ? `${[schema, table].filter(Boolean).join('.')}: ${message}` : message,
    );
  const more = element('summary', '', `${others.length.toLocaleString()} more`);
  const folded = element('details', '', more);
  for (const other of others) folded.append(element('small', 'cause', other));
  return [first, others.length > 0 && folded];
}
