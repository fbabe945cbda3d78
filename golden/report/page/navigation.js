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
  byId('previous').disabled = position <= 1;
  byId('next').disabled = position === count;
}

// The address names the scene, so that links and the browser's Back button work.
async function followAddress() {
  const entry = matching().find(({scene}) => `#${scene.id}` === location.hash);
  select(entry ?? current ?? matching()[0]);
  if (!entry) return;
  await entry.viewers;
  entry.row.scrollIntoView({block: 'nearest'});
  entry.scene.scrollIntoView();
}

function move(direction) {
  const entry = matching()[matching().indexOf(current) + direction];
  if (!entry) return;
  location.hash = entry.scene.id;
  select(entry);
}

function filter(text) {
  const wanted = searchable(text.trim());
  const matches = elements => searchable(textOf(elements)).includes(wanted);
  for (const {row, scene} of entries) {
    row.hidden = !matches([row, ...all('.path, h3, li, figcaption', scene)]);
  }
  for (const group of all('aside details')) {
    const rows = all(':scope > ul > li', group);
    for (const row of rows) row.hidden = !matches([row]);
    group.hidden = rows.every(row => row.hidden);
    if (wanted) group.open = true;
  }
  nothing.textContent = `Nothing matches “${text.trim()}”.`;
  nothing.hidden = matching().length > 0 || all('aside details').some(group => !group.hidden);
  select(current && !current.row.hidden ? current : matching()[0]);
}

// A long path then wraps between its words.
function allowBreaks(element) {
  const words = element.textContent.split(/(?<=[/_]|[.](?=\D))/);
  element.replaceChildren(...words.flatMap(word => [word, document.createElement('wbr')]));
}

document.title = document.querySelector('h1').textContent;
all('.name, .cause, .path, h2, h3, .details li, .warnings li, .facts li, figcaption').forEach(allowBreaks);
byId('index').before(nothing);
for (const id of ['previous', 'position', 'next']) byId(id).hidden = entries.length === 0;
byId('search').oninput = event => filter(event.target.value);
byId('previous').onclick = () => move(-1);
byId('next').onclick = () => move(1);
addEventListener('keydown', event => {
  if (event.target.id === 'search' || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === 'j') move(1);
  if (event.key === 'k') move(-1);
});
addEventListener('hashchange', followAddress);
followAddress();
