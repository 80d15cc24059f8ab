// Names come from a catalog, so they only ever become text nodes. The token travels in a header.
const API = 'api/v1/sdk/schema/';
const IMPACTS = ['safe', 'risky', 'breaking'];
const byId = id => document.getElementById(id);

/** The query of the feed on show, and the ids of its entries. A later one replaces it. */
let feed;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

async function get(path) {
  const response = await fetch(API + path, {
    headers: {Authorization: 'Bearer ' + sessionStorage.getItem('token')},
  });
  const body = await response.json();
  if (response.status === 401) askForToken();
  if (!response.ok) throw new Error(body.error.message);
  return body;
}

/** Makes an event handler that shows what goes wrong. */
const action = work => async event => {
  if (event?.type === 'submit') event.preventDefault();
  byId('problem').hidden = true;
  try {
    await work();
  } catch (failure) {
    byId('problem').textContent = failure.message;
    byId('problem').hidden = false;
  }
};

function showDashboard(shown) {
  byId('dashboard').hidden = byId('sign-out').hidden = byId('monitors').hidden = !shown;
  byId('sign-in').hidden = shown;
}

function askForToken() {
  sessionStorage.removeItem('token');
  showDashboard(false);
  byId('token').focus();
}

function formatTime(iso) {
  const style = {month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit'};
  return new Date(iso).toLocaleString(undefined, style);
}

function monitorState({name, scans, notifications}) {
  const failing = [scans, ...Object.values(notifications)].find(health => !health.healthy);
  if (failing) return element('li', 'failing', `${name}: ${failing.last_error}`);
  const when = scans.last_success ? `, scanned ${formatTime(scans.last_success)}` : '';
  return element('li', '', name + when);
}

function showSummary(summary) {
  for (const figure of document.querySelectorAll('#summary dd')) {
    figure.textContent = summary[figure.id].toLocaleString();
  }
  const chosen = byId('type').value;
  const types = Object.entries(summary.by_change_type).map(([type, count]) =>
    new Option(`${type.replaceAll('_', ' ')} (${count})`, type, false, type === chosen));
  byId('type').replaceChildren(new Option('Any', ''), ...types);
}

async function load() {
  const [summary, monitors] = await Promise.all([get('summary'), get('monitors')]);
  showSummary(summary.data);
  byId('monitors').replaceChildren(...monitors.data.map(monitorState));
  showDashboard(true);

  const hours = byId('since').value;
  const filters = {
    asset_id: byId('asset').value.trim(),
    change_type: byId('type').value,
    since: hours && new Date(Date.now() - hours * 3600_000).toISOString(),
  };
  feed = {filters: Object.entries(filters).filter(([, value]) => value), ids: new Set(), offset: 0};
  byId('feed').replaceChildren();
  byId('count').textContent = '';
  byId('older').hidden = true;
  byId('detail').replaceChildren(element('p', 'quiet', 'Choose a change to see its table.'));
  await loadOlder();
  byId('feed').querySelector('button')?.click();
}

async function loadOlder() {
  const asked = feed;
  const query = new URLSearchParams([...asked.filters, ['offset', asked.offset]]);
  const {data, pagination} = await get('changes?' + query);
  if (asked !== feed) return;
  asked.offset = pagination.offset + data.length;
  // New entries push older ones onto the next page, where they would show twice.
  for (const entry of data.filter(entry => !asked.ids.has(entry.id))) {
    asked.ids.add(entry.id);
    byId('feed').append(feedRow(entry));
  }
  byId('count').textContent =
    pagination.total ? `${asked.ids.size} of ${pagination.total}` : 'No changes';
  byId('older').hidden = !pagination.has_more;
}

const badge = word => element('span', 'badge ' + word, word);

/** Such as " · breaks 2 consumers", or nothing if the change affects none that is known. */
function reach({consumers}) {
  const broken = consumers?.filter(consumer => consumer.impact === 'breaking').length;
  const count = broken || consumers?.length;
  return count && ` · ${broken ? 'breaks' : 'may break'} ${count} consumer${count > 1 ? 's' : ''}`;
}

function consumerList({consumers, consumers_error: error}) {
  if (error) return element('p', 'problem', 'The consumers could not be resolved: ' + error);
  if (!consumers) return null;
  if (consumers.length === 0) return element('p', 'quiet', 'It touches none of your consumers.');
  const rows = consumers.map(({name, impact, through, location, reason}) =>
    element('li', '', badge(impact), element('span', 'name', name),
      element('small', 'quiet', [location, through && 'via ' + through, reason].filter(Boolean).join(' · '))));
  return element('ul', 'consumers', ...rows);
}

function feedRow(entry) {
  const worst = IMPACTS.findLast(impact => Object.values(entry.impact).includes(impact));
  const row = element('button', '',
    badge(entry.details.waiver ? 'waived' : worst),
    element('span', 'what', entry.description),
    element('time', '', formatTime(entry.detected_at)),
    element('span', 'name', entry.qualified_name, reach(entry)));
  row.addEventListener('click', action(async () => {
    byId('feed').querySelector('[aria-current]')?.removeAttribute('aria-current');
    row.setAttribute('aria-current', 'true');
    const {data} = await get('changes/' + encodeURIComponent(entry.id));
    if (row.isConnected && row.hasAttribute('aria-current')) showDetail(data);
  }));
  return element('li', '', row);
}

function showDetail(entry) {
  const verdicts = Object.entries(entry.impact).map(([who, impact]) =>
    element('p', 'verdict', element('span', 'quiet', who), badge(impact),
      element('span', '', entry.reasons[who])));
  byId('detail').replaceChildren(
    element('div', '', element('h2', '', entry.description),
      element('p', 'name quiet', entry.qualified_name)),
    element('div', '', ...verdicts,
      entry.details.waiver && element('p', 'quiet', 'Waived: ' + entry.details.waiver),
      consumerList(entry)));
  if (entry.object_kind) {
    byId('detail').append(element('div', 'sides',
      objectSide('Before', entry.object_before), objectSide('After', entry.object_after)));
    return;
  }
  if (entry.table === null) return;

  const [column, nested] = entry.column_path;
  const oldColumn = column && !nested ? entry.details.old_name ?? column : column;
  const mark = {column_added: 'added', column_removed: 'removed'}[entry.change_type];
  const marking = !nested && mark || 'changed';
  byId('detail').append(
    element('div', 'sides',
      side('Before', entry.table_before, marking !== 'added' && oldColumn, marking),
      side('After', entry.table_after, marking !== 'removed' && column, marking)),
    element('p', 'quiet', 'The table before and after the scan, with this change marked.'));
}

function side(title, table, marked, marking) {
  const heading = element('h3', '', title, table && element('span', 'name', table.name));
  if (!table) return element('div', 'side', heading, element('p', 'quiet', 'Not there'));
  const rows = table.columns?.map(column => columnRow(column, column.name === marked ? marking : ''));
  const parts = [
    ...(table.constraints ?? []).map(constraintText),
    ...(table.indexes ?? []).map(indexText),
    table.partitioning && 'partitioned by ' + table.partitioning,
    table.view_definition,
    table.comment,
  ].filter(Boolean);
  return element('div', 'side', heading,
    rows ? element('table', '', ...rows) : element('p', 'quiet', 'The columns are unknown'),
    parts.length > 0 && element('pre', 'quiet', parts.join('\n')));
}

function objectSide(title, object) {
  const heading = element('h3', '', title, object && element('span', 'name', object.name));
  if (!object) return element('div', 'side', heading, element('p', 'quiet', 'Not there'));
  const rows = Object.entries(object.attributes ?? {})
    .map(([name, value]) => [name.replaceAll('_', ' '), [value ?? []].flat().join(', ')])
    .filter(([, value]) => value)
    .map(([name, value]) => element('tr', '', element('td', '', name), element('td', '', value)));
  const text = [object.definition, object.comment].filter(Boolean).join('\n');
  return element('div', 'side', heading, element('table', '', ...rows), text && element('pre', 'quiet', text));
}

function columnRow(column, marking) {
  const notes = [
    column.nullable === false && 'not null',
    column.default && 'default ' + column.default,
    column.generation && (column.generation.expression ?? column.generation.kind ?? column.generation),
    column.comment,
  ].filter(Boolean).join(', ');
  return element('tr', marking,
    element('td', '', column.name),
    element('td', '', column.type.spelling ?? column.type, notes && element('small', '', notes)));
}

function constraintText({kind, columns, expression, references}) {
  const target = references ? ` to ${references.schema}.${references.table}` : '';
  return `${kind.replaceAll('_', ' ')} (${expression ?? columns?.join(', ') ?? ''})${target}`;
}

function indexText({unique, keys}) {
  const names = keys.map(key => key.column ?? key.expression ?? key);
  return `${unique ? 'unique ' : ''}index (${names.join(', ')})`;
}

byId('sign-in').addEventListener('submit', action(() => {
  sessionStorage.setItem('token', byId('token').value.trim());
  byId('token').value = '';
  return load();
}));
byId('sign-out').addEventListener('click', askForToken);
byId('filters').addEventListener('submit', action(load));
byId('type').addEventListener('change', action(load));
byId('since').addEventListener('change', action(load));
byId('older').addEventListener('click', action(loadOlder));

if (sessionStorage.getItem('token')) {
  action(load)();
} else {
  askForToken();
}
