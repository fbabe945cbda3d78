// The index, the filter, and the one scene that is shown.

const byId = id => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const textOf = elements => elements.map(element => element.textContent).join('\n');
const searchable = text => text.normalize().toLowerCase().replaceAll('\\', '/');

const entries = all('#index > li').map((row, i) => ({row, scene: byId(i + 1)}));
const matching = () => entries.filter(({row}) => !row.hidden);
const nothing = Object.assign(document.createElement('p'), {id: 'nothing', hidden: true, role: 'status'});
let current = null;

function select(entry) {
  if (current && current !== entry) {
    current.viewers.then(viewers => viewers.forEach(viewer => viewer.forgetPixels()));
  }
  current = entry;
  for (const other of entries) {
    other.scene.hidden = other !== entry;
    other.row.firstChild.ariaCurrent = other === entry;
  }
  if (entry) entry.viewers ??= Promise.all(all('.viewer', entry.scene).map(Viewer.create));
  const position = matching().indexOf(entry) + 1, count = matching().length;
  byId('position').value = `${position} of ${count}`;
  // A button that is really disabled would lose the keyboard's focus.
  byId('previous').ariaDisabled = position <= 1;
  byId('next').ariaDisabled = position === count;
}

// Each word must match somewhere.
function filter() {
  const typed = byId('search').value.trim(), words = searchable(typed).split(/\s+/);
  const matches = text => words.every(word => searchable(text).includes(word));
  for (const {row, scene} of entries) {
    row.hidden = !matches(textOf([row, ...all('.path, h3, li, figcaption', scene)]));
  }
  for (const group of all('aside details')) {
    const rows = all(':scope > ul > li', group);
    for (const row of rows) row.hidden = !matches(`${group.className} ${row.textContent}`);
    group.hidden = rows.every(row => row.hidden);
    if (typed) group.open = true;
  }
  nothing.textContent = `Nothing matches “${typed}”.`;
  nothing.hidden = matching().length > 0 || all('aside details').some(group => !group.hidden);
  select(current && !current.row.hidden ? current : matching()[0]);
}

// Such as #3&filter=knight, so that links, a reload and the browser's Back button work.
function address() {
  const typed = byId('search').value;
  return `#${current?.scene.id ?? ''}${typed && `&${new URLSearchParams({filter: typed})}`}`;
}

async function reveal(entry) {
  await entry.viewers;
  if (entry !== current) return;
  entry.row.scrollIntoView({block: 'nearest'});
  entry.scene.scrollIntoView();
}

function followAddress() {
  const named = new URLSearchParams(location.hash.slice(1));
  byId('search').value = named.get('filter') ?? '';
  filter();
  const entry = matching().find(({scene}) => named.has(scene.id));
  select(entry ?? matching()[0]);
  if (entry) reveal(entry);
}

// Setting location.hash would take the keyboard's focus.
function goTo(entry) {
  select(entry);
  if (location.hash !== address()) history.pushState(null, '', address());
  return reveal(entry);
}

// The focus stays in the top bar, and otherwise goes to the same kind of place for the new scene.
async function move(direction) {
  const entry = matching()[matching().indexOf(current) + direction];
  if (!entry) return;
  const focused = document.activeElement, wasIn = selector => focused.closest(selector);
  const revealed = goTo(entry);
  if (wasIn('nav')) return;
  (wasIn('#index') ? entry.row.firstChild : entry.scene).focus({preventScroll: true});
  await revealed;
  if (wasIn('.pane')) entry.scene.querySelector('.pane')?.focus({preventScroll: true});
}

function enter(entry, click) {
  if (click.ctrlKey || click.metaKey || click.shiftKey) return;  // for another tab or window
  click.preventDefault();
  goTo(entry);
  entry.scene.focus({preventScroll: true});
}

// Beside the scene it is always in sight. On a narrow screen it is above.
function showIndex() {
  const aside = document.querySelector('aside');
  aside.scrollTop = 0;
  if (getComputedStyle(aside).position === 'static') aside.scrollIntoView();
}

// A long path then wraps between its words.
function allowBreaks(element) {
  const words = element.textContent.split(/(?<=[/_]|[.](?=\D))/);
  element.replaceChildren(...words.flatMap(word => [word, document.createElement('wbr')]));
}

document.title = document.querySelector('h1').textContent;
all('.name, .cause, .path, h2, h3, .details li, .warnings li, .facts li, figcaption').forEach(allowBreaks);
byId('index').before(nothing);
document.querySelector('nav').hidden = false;
for (const id of ['skip', 'previous', 'position', 'next']) byId(id).hidden = entries.length === 0;
for (const entry of entries) entry.row.firstChild.onclick = click => enter(entry, click);
byId('skip').onclick = click => current ? enter(current, click) : false;
byId('home').onclick = showIndex;
byId('search').oninput = () => {
  filter();
  history.replaceState(null, '', address());
  showIndex();
};
byId('previous').onclick = () => move(-1);
byId('next').onclick = () => move(1);
addEventListener('keydown', event => {
  if (event.target.id === 'search' || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === 'j') move(1);
  if (event.key === 'k') move(-1);
});
addEventListener('hashchange', followAddress);
followAddress();
