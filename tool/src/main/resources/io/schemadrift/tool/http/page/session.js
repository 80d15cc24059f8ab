// Signs in and out. The URL stays as it is meanwhile, so a link opens once the token is entered.
import { get, messageOf, sendToken } from './api.js';
import { byId, field } from './dom.js';

/** @param {(signedIn: boolean) => void} changed */
export function startSession(changed) {
  /** @param {boolean} signedIn */
  function show(signedIn, problem = '') {
    for (const id of ['dashboard', 'monitors', 'sign-out']) byId(id).hidden = !signedIn;
    byId('sign-in').hidden = signedIn;
    byId('problem').textContent = problem;
    changed(signedIn);
  }

  function signOut(problem = '') {
    sessionStorage.removeItem('token');
    sendToken('', () => {});
    show(false, problem);
    field('token').value = '';
    field('token').focus();
  }

  byId('sign-out').addEventListener('click', () => signOut());
  byId('sign-in').addEventListener('submit', async event => {
    event.preventDefault();
    const token = field('token').value.trim();
    byId('problem').textContent = '';
    sendToken(token, signOut);
    try {
      await get('monitors');
    } catch (failure) {
      byId('problem').textContent = messageOf(failure);
      return;
    }
    sessionStorage.setItem('token', token);
    field('token').value = '';
    show(true);
  });

  const kept = sessionStorage.getItem('token');
  if (kept) {
    sendToken(kept, signOut);
    show(true);
  } else {
    signOut();
  }
}
