'use strict';

// Screen pixels to a picture's pixel. Whole numbers above 1, so that every pixel is as wide.
const ZOOMS = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 6, 1 / 4, 1 / 3, 1 / 2, 3 / 4,
               1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const CLOSE_UP = 16;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const fromTemplate = id => document.getElementById(id).content.firstElementChild.cloneNode(true);
const probe = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});

function colorAt(image, x, y) {
  if (x >= image.naturalWidth || y >= image.naturalHeight) return 'none';
  probe.clearRect(0, 0, 1, 1);
  probe.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  const rgba = [...probe.getImageData(0, 0, 1, 1).data];
  const hex = rgba.map(level => level.toString(16).padStart(2, '0')).join('');
  // A canvas premultiplies, which rounds the colour of a translucent pixel.
  return rgba[3] === 255 ? `#${hex.slice(0, 6)}` : `≈#${hex}`;
}

// The pictures of one finding, which pan and zoom together.
class Viewer {
  constructor(root) {
    this.root = root;
    this.pictures = [...root.querySelectorAll('.expected img, .actual img')];
    this.width = Math.max(...this.pictures.map(image => image.naturalWidth));
    this.height = Math.max(...this.pictures.map(image => image.naturalHeight));
    for (const image of root.querySelectorAll('img')) {
      image.style.setProperty('--columns', image.naturalWidth);
    }
    this.addToolbar();
    if (this.pictures.length === 2) this.addWipe(...this.pictures);
    this.panes = [...root.querySelectorAll('figure > .pane')];
    this.panes.forEach(pane => this.listenTo(pane));
    root.classList.add('live');
    this.fit();
    new ResizeObserver(() => this.fitted ? this.fit() : this.draw()).observe(this.panes[0]);
  }

  find(selector) { return this.root.querySelector(selector); }

  addToolbar() {
    this.root.prepend(fromTemplate('toolbar'));
    this.find('.zoom-out').onclick = () => this.step(-1);
    this.find('.zoom-in').onclick = () => this.step(1);
    this.find('.fit').onclick = () => this.fit();
    const {pixel} = this.root.dataset;
    const focus = Object.assign(this.find('.focus'), {hidden: !pixel, textContent: `Go to ${pixel}`});
    focus.onclick = () => {
      const [x, y] = pixel.split(',').map(Number);
      this.show(CLOSE_UP, x + 0.5, y + 0.5);
      this.mark(x, y);
    };
  }

  addWipe(expected, actual) {
    const wipe = fromTemplate('wipe');
    wipe.querySelector('.pane').prepend(actual.cloneNode());
    wipe.querySelector('.cover').append(expected.cloneNode());
    wipe.querySelector('input').oninput =
        event => wipe.style.setProperty('--wipe', `${event.target.value}%`);
    this.find('.figures').append(wipe);
  }

  listenTo(pane) {
    const pointAt = event => {
      const box = pane.getBoundingClientRect();
      return [(event.clientX - box.left - this.left) / this.scale,
              (event.clientY - box.top - this.top) / this.scale];
    };
    let grabbed = null;
    pane.onpointerdown = event => {
      grabbed = pointAt(event);
      pane.setPointerCapture(event.pointerId);
    };
    pane.onlostpointercapture = () => { grabbed = null; };
    pane.onpointermove = event => {
      const [x, y] = pointAt(event);
      if (grabbed) this.show(this.zoom, this.x + grabbed[0] - x, this.y + grabbed[1] - y);
      else this.mark(Math.floor(x), Math.floor(y));
    };
    pane.ondblclick = event => this.step(event.shiftKey ? -3 : 3, pointAt(event));
    pane.addEventListener('wheel', event => {
      if (!event.ctrlKey && !event.metaKey) return;  // the page still scrolls
      event.preventDefault();
      this.step(-Math.sign(event.deltaY), pointAt(event));
    }, {passive: false});
  }

  fit() {
    const {clientWidth, clientHeight} = this.panes[0];
    const room = Math.min(clientWidth / this.width, clientHeight / this.height) * devicePixelRatio;
    this.show(ZOOMS.findLast(zoom => zoom <= room) ?? ZOOMS[0], this.width / 2, this.height / 2);
    this.fitted = true;
  }

  // Zooms by some steps while a point of the picture stays where it is.
  step(steps, [x, y] = [this.x, this.y]) {
    const zoom = ZOOMS[clamp(ZOOMS.indexOf(this.zoom) + steps, 0, ZOOMS.length - 1)];
    const ratio = this.zoom / zoom;
    this.show(zoom, x + (this.x - x) * ratio, y + (this.y - y) * ratio);
  }

  // Puts the point (x, y) of the picture in the middle of every pane.
  show(zoom, x, y) {
    Object.assign(this, {zoom, x: clamp(x, 0, this.width), y: clamp(y, 0, this.height)});
    this.fitted = false;
    this.draw();
  }

  draw() {
    const snap = length => Math.round(length * devicePixelRatio) / devicePixelRatio;
    this.scale = this.zoom / devicePixelRatio;
    this.left = snap(this.panes[0].clientWidth / 2 - this.x * this.scale);
    this.top = snap(this.panes[0].clientHeight / 2 - this.y * this.scale);
    for (const name of ['scale', 'left', 'top']) {
      this.root.style.setProperty(`--${name}`, `${this[name]}px`);
    }
    this.root.classList.toggle('shrunk', this.zoom < 1);
    this.find('.zoom').value = `${Math.round(this.zoom * 100)}%`;
  }

  mark(x, y) {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    this.root.classList.toggle('marked', inside);
    if (!inside) return;
    this.root.style.setProperty('--x', x);
    this.root.style.setProperty('--y', y);
    const colors = this.pictures.map(image => `${image.alt} ${colorAt(image, x, y)}`);
    this.find('.readout').value = [`${x},${y}`, ...colors].join(' · ');
  }
}

addEventListener('load', () => {
  document.title = document.querySelector('h1').textContent;
  for (const root of document.querySelectorAll('.viewer')) new Viewer(root);

  document.getElementById('search').oninput = event => {
    const wanted = event.target.value.toLowerCase();
    for (const scene of document.querySelectorAll('.scene')) {
      scene.hidden = !scene.querySelector('h2').textContent.toLowerCase().includes(wanted);
    }
  };
  document.getElementById('fold').onclick = event => {
    const scenes = [...document.querySelectorAll('details')];
    const open = !scenes.some(scene => scene.open);
    for (const scene of scenes) scene.open = open;
    event.target.textContent = open ? 'Collapse all' : 'Expand all';
  };
});
