// Starts the page, and keeps what it shows in step with the URL and with the server.
import { showChange, showNoChange } from './page/detail.js';
import { byId } from './page/dom.js';
import { closeFeed, focusChosen, lookForNewer, markChosen, openFeed } from './page/feed.js';
import { updateFigures } from './page/figures.js';
import { showFilter } from './page/filters.js';
import { updateMonitors } from './page/monitors.js';
import { currentPlace, goTo, onMove } from './page/place.js';
import { startSession } from './page/session.js';

const REFRESH_MILLIS = 5000;

let signedIn = false;
let refreshing = false;

/** The filter whose feed is on show, as JSON. */
let shownFilter = '';

/** The id of the feed's first entry, which stands in while the URL names no change. */
let newest = '';

function showPlace() {
  if (!signedIn) return;
  const { filter } = currentPlace();
  if (JSON.stringify(filter) !== shownFilter) {
    shownFilter = JSON.stringify(filter);
    newest = '';
    showFilter(filter);
    updateFigures(filter);
    openFeed(filter, first => {
      newest = first;
      showChosen();
    });
  }
  showChosen();
}

function showChosen() {
  const { change } = currentPlace();
  const wasOpen = document.body.classList.contains('has-change');
  const sideBySide = matchMedia('(width > 900px)').matches;
  // On a narrow screen, the class puts the change in the place of the feed.
  document.body.classList.toggle('has-change', change !== '');
  if (!sideBySide && change && !wasOpen) {
    byId('detail').focus({ preventScroll: true });
    byId('detail').scrollIntoView();
  } else if (!sideBySide && !change && wasOpen) {
    focusChosen();
  }
  const id = change || (sideBySide ? newest : '');
  markChosen(id, change !== '');
  if (id) showChange(id);
  else showNoChange();
}

async function refresh() {
  if (!signedIn || refreshing) return;
  refreshing = true;
  try {
    await Promise.all([updateMonitors(), updateFigures(currentPlace().filter), lookForNewer()]);
  } finally {
    refreshing = false;
  }
}

onMove(showPlace);
byId('back').addEventListener('click', () => goTo({ ...currentPlace(), change: '' }));
byId('feed').addEventListener('keydown', event => {
  if (event.key === 'ArrowRight' && !event.altKey) byId('detail').focus();
});
byId('detail').addEventListener('keydown', event => {
  if (event.key === 'ArrowLeft' && !event.altKey) focusChosen();
});
document.addEventListener('visibilitychange', refresh);
setInterval(refresh, REFRESH_MILLIS);

startSession(open => {
  signedIn = open;
  shownFilter = '';
  closeFeed();
  showNoChange();
  if (open) {
    updateMonitors();
    showPlace();
  }
});
