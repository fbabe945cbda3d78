// Screen pixels to a picture's pixel, as the buttons step. Whole numbers above 1, so that every
// pixel is as wide.
const ZOOMS = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 6, 1 / 4, 1 / 3, 1 / 2, 3 / 4,
               1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const CLOSE_UP = 16;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const fromTemplate = id => document.getElementById(id).content.firstElementChild.cloneNode(true);

function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, value);
}

// The pictures of one finding, which pan and zoom together.
class Viewer {
  static async create(root) {
    await picturesChosen;
    const images = [...root.querySelectorAll('img')];
    for (const image of images) image.loading = 'eager';
    await Promise.all(images.map(image => image.complete && image.naturalWidth > 0 ||
        new Promise(resolve => { image.onload = image.onerror = resolve; })));
    for (const image of images) setVariables(image, {columns: image.naturalWidth});
    return new Viewer(root);
  }

  constructor(root) {
    this.root = root;
    this.pictures = [...root.querySelectorAll('.expected img, .actual img')];
    this.width = Math.max(...this.pictures.map(image => image.naturalWidth));
    this.height = Math.max(...this.pictures.map(image => image.naturalHeight));
    this.regions = JSON.parse(root.dataset.regions).map(
        ([x, y, width, height, worstX, worstY, pixels]) => ({x, y, width, height, worstX, worstY, pixels}));
    setVariables(root, {aspect: this.width / this.height});
    this.addToolbar();
    this.addRegions();
    if (this.pictures.length === 2) this.addWipe(...this.pictures);
    root.append(fromTemplate('hints'));
    this.find('.legend').hidden = !this.find('.diff');
    this.panes = [...root.querySelectorAll('.pane')];
    for (const pane of this.panes) listenToPane(this, pane);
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

  addRegions() {
    this.find('.stepper').hidden = this.regions.length === 0;
    this.find('.region').value = counted(this.regions.length, 'changed region');
    this.find('.previous-region').onclick = () => this.stepRegion(-1);
    this.find('.next-region').onclick = () => this.stepRegion(1);
    for (const region of this.regions) {
      region.box = Object.assign(document.createElement('div'), {className: 'box'});
      setVariables(region.box, {x: region.x, y: region.y, columns: region.width, rows: region.height});
      this.find('.diff .pane').append(region.box);
    }
  }

  addWipe(expected, actual) {
    const wipe = fromTemplate('wipe');
    wipe.querySelector('.pane').prepend(actual.cloneNode());
    wipe.querySelector('.cover').append(expected.cloneNode());
    listenToWipe(wipe);
    this.find('.figures').append(wipe);
  }

  // The zoom at which a part of the picture fills a pane.
  zoomToFit(width, height) {
    const {clientWidth, clientHeight} = this.panes[0];
    const room = Math.min(clientWidth / width, clientHeight / height) * devicePixelRatio;
    return room < 1 ? room : Math.floor(room);
  }

  fit() {
    this.show(this.zoomToFit(this.width, this.height), this.width / 2, this.height / 2);
    this.fitted = true;
  }

  stepRegion(direction) {
    const count = this.regions.length;
    if (count === 0) return;
    this.region = ((this.region ?? Math.min(-direction, 0)) + direction + count) % count;
    const {x, y, width, height, worstX, worstY, pixels} = this.regions[this.region];
    this.regions.forEach(({box}, i) => box.classList.toggle('current', i === this.region));
    const zoom = Math.min(this.zoomToFit(1.25 * width, 1.25 * height), CLOSE_UP);
    this.show(zoom, x + width / 2, y + height / 2);
    this.mark(worstX, worstY);
    this.find('.region').value = `Region ${this.region + 1} of ${count}: ${counted(pixels, 'pixel')}`;
  }

  step(steps, anchor) {
    const index = steps > 0 ? ZOOMS.findLastIndex(zoom => zoom <= this.zoom)
                            : ZOOMS.findIndex(zoom => zoom >= this.zoom);
    this.zoomBy(ZOOMS[clamp(index + steps, 0, ZOOMS.length - 1)] / this.zoom, anchor);
  }

  // A point of the picture stays where it is.
  zoomBy(factor, [x, y] = [this.x, this.y]) {
    const zoom = clamp(Number((this.zoom * factor).toPrecision(9)), ZOOMS[0], ZOOMS.at(-1));
    const ratio = this.zoom / zoom;
    const rung = ZOOMS.find(step => Math.abs(step - zoom) < 1e-6);
    this.show(rung ?? zoom, x + (this.x - x) * ratio, y + (this.y - y) * ratio);
  }

  // By CSS pixels.
  pan(right, down) { this.show(this.zoom, this.x + right / this.scale, this.y + down / this.scale); }

  // Puts the point (x, y) of the picture in the middle of every pane.
  show(zoom, x, y) {
    this.zoom = clamp(zoom, ZOOMS[0], ZOOMS.at(-1));
    this.x = clamp(x, 0, this.width);
    this.y = clamp(y, 0, this.height);
    this.fitted = false;
    this.draw();
  }

  draw() {
    const snap = length => Math.round(length * devicePixelRatio) / devicePixelRatio;
    this.scale = this.zoom / devicePixelRatio;
    this.left = snap(this.panes[0].clientWidth / 2 - this.x * this.scale);
    this.top = snap(this.panes[0].clientHeight / 2 - this.y * this.scale);
    setVariables(this.root, {scale: `${this.scale}px`, left: `${this.left}px`, top: `${this.top}px`});
    this.root.classList.toggle('shrunk', this.zoom < 1);
    this.find('.zoom').value = `${Math.round(this.zoom * 100)}%`;
  }

  // Moves the marked pixel, and pans as far as it takes to keep it in sight.
  moveMark(right, down) {
    const from = this.marked ?? [Math.floor(this.x) - right, Math.floor(this.y) - down];
    const x = clamp(from[0] + right, 0, this.width - 1), y = clamp(from[1] + down, 0, this.height - 1);
    const overshoot = (position, room) => position - clamp(position, this.scale, room - this.scale);
    const {clientWidth, clientHeight} = this.panes[0];
    if (!this.fitted) {
      this.pan(overshoot(this.left + (x + 0.5) * this.scale, clientWidth),
               overshoot(this.top + (y + 0.5) * this.scale, clientHeight));
    }
    this.mark(x, y);
  }

  async mark(x, y) {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    const marked = this.marked = [x, y];
    this.root.classList.add('marked');
    setVariables(this.root, {x, y});
    const readers = await (this.readers ??= Promise.all(this.pictures.map(readPixels)));
    if (marked !== this.marked) return;
    const colors = this.pictures.map((image, i) => `${image.alt} ${readers[i](x, y)}`);
    const depth = this.find('[data-deep]') ? ['16 bits'] : [];
    this.find('.readout').value = [`${x},${y}`, ...colors, ...depth].join(' · ');
  }

  // A long report could not keep the bytes of every picture.
  forgetPixels() { this.readers = null; }
}
